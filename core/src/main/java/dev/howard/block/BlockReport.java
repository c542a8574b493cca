package dev.howard.block;

import dev.howard.certify.Residual;
import dev.howard.method.Round;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.io.Serializable;
import java.util.List;

/** What a step found, in one block or in all. */
public final class BlockReport implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Of the values that the step started from. */
    final Residual residual;

    final long changed;

    /** The products of the step's move with those of the steps that were kept, and last with itself. */
    final double[] products;

    /** Whether there is an answer that meets the tolerance. */
    final boolean finished;

    BlockReport(Residual residual, long changed, double[] products, boolean finished) {
        this.residual = residual;
        this.changed = changed;
        this.products = products;
        this.finished = finished;
    }

    /** Of an answer whose values are within a distance of their bounds. */
    static BlockReport of(double bound, boolean finished) {
        return new BlockReport(new Residual(Range.ZERO, Range.ZERO, 0, bound), 0, new double[0], finished);
    }

    Round round(long sweeps, double bound) {
        return new Round(
                (int) Math.min(changed, Integer.MAX_VALUE),
                sweeps,
                residual.change().size(),
                bound);
    }

    /** The same reports, in the same order, give the same sum. */
    public static BlockReport sum(List<BlockReport> reports) {
        return reports.stream().reduce(BlockReport::plus).orElseThrow();
    }

    private BlockReport plus(BlockReport other) {
        double[] sums = products.clone();
        Vectors.add(sums, other.products);
        return new BlockReport(
                residual.union(other.residual), changed + other.changed, sums, finished && other.finished);
    }
}
