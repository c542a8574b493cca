package dev.howard.block;

import dev.howard.certify.Residual;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.io.Serializable;
import java.util.List;

/**
 * What a step found, in one block or in all.
 *
 * @param residual of the values that the step started from
 * @param products of the step's move with those of the steps that were kept, and last with itself
 * @param excess if there is an answer, its {@linkplain dev.howard.certify.Tolerance#excess excess}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record BlockReport(Residual residual, long changed, double[] products, double excess) implements Serializable {

    /** Of a change: the range of the values that it leaves, and their distance from their bounds. */
    static BlockReport of(double[] values, double bound, double excess) {
        return new BlockReport(
                new Residual(Range.ZERO, Range.of(values, 0, values.length), 0, bound), 0, new double[0], excess);
    }

    /** The range of the values that it leaves. */
    Range values() {
        return residual.backup();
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
