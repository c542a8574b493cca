package dev.howard.evaluate;

import dev.howard.sparse.Range;
import org.jspecify.annotations.Nullable;

/**
 * How far an evaluation is to go: until the residual has shrunk by a factor.
 *
 * @param weight by state, its weight in the norm; null if all are equal
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Accuracy(double reduction, double @Nullable [] weight) {

    /** Out of reach, so that a limit on sweeps is used in full. */
    public static final Accuracy UNLIMITED = new Accuracy(-1, null);

    /** The most that one call of an evaluator is asked for. */
    public static final double FINEST_REDUCTION = 1e-6;

    public boolean isUniform() {
        return weight == null;
    }

    /** The norm to reach, from the one at the start. */
    public double target(double initial) {
        return reduction < 0 ? reduction : reduction * initial;
    }

    double weight(int state) {
        return weight == null ? 1 : weight[state];
    }

    /** Whether the same residual in every state does no harm, since one shift of the values removes it. */
    boolean ignoresConstants(Chain chain) {
        return weight == null && chain.closed;
    }

    /** The range of a stretch of the residual, weighed. */
    Range range(double[] residual, int from, int to) {
        if (weight == null) {
            return Range.of(residual, from, to);
        }
        double size = 0;
        for (int state = from; state < to; state++) {
            size = Math.max(size, Math.abs(residual[state]) * weight[state]);
        }
        return new Range(-size, size);
    }

    double norm(Range range, Chain chain) {
        return ignoresConstants(chain) ? range.radius() : range.size();
    }
}
