package dev.howard.block;

import dev.howard.certify.Residual;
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

    /** If there is an answer, its {@linkplain dev.howard.certify.Tolerance#excess excess}. */
    final double excess;

    BlockReport(Residual residual, long changed, double[] products, double excess) {
        this.residual = residual;
        this.changed = changed;
        this.products = products;
        this.excess = excess;
    }

    /** Of a change: the range of the values that it leaves, and their distance from their bounds. */
    static BlockReport of(double[] values, double bound, double excess) {
        return new BlockReport(
                new Residual(Range.ZERO, Range.of(values, 0, values.length), 0, bound), 0, new double[0], excess);
    }

    /** The same reports, in the same order, give the same sum. */
    public static BlockReport sum(List<BlockReport> reports) {
        return reports.stream().reduce(BlockReport::plus).orElseThrow();
    }

    private BlockReport plus(BlockReport other) {
        double[] sums = products.clone();
        Vectors.add(sums, other.products);
        return new BlockReport(
                residual.union(other.residual), changed + other.changed, sums, Math.max(excess, other.excess));
    }
}
