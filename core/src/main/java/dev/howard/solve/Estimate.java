package dev.howard.solve;

import static dev.howard.sparse.Choices.ROUNDOFF;

import dev.howard.solve.Solution.Bounds;
import dev.howard.sparse.CompensatedSum;
import java.util.function.IntFunction;

/**
 * A computed number, with proven bounds on the true one.
 *
 * @param value NaN if there is none, as for the mean of opposite infinities
 */
public record Estimate(double value, double lower, double upper) {
    /** The bounds alone. */
    public Bounds bounds() {
        return new Bounds(lower, upper);
    }

    /** The mean of one or more estimates. Its bounds are rounded outwards. */
    public static Estimate mean(int count, IntFunction<Estimate> items) {
        Mean value = new Mean(count);
        Mean lower = new Mean(count);
        Mean upper = new Mean(count);
        for (int k = 0; k < count; k++) {
            Estimate item = items.apply(k);
            value.add(item.value);
            lower.add(item.lower);
            upper.add(item.upper);
        }
        return new Estimate(value.rounded(0), lower.rounded(-1), upper.rounded(1));
    }

    /** A compensated sum of n terms errs by at most (u + (n u)^2) times their magnitudes, to first order, for roundoff u. */
    private static final class Mean {
        private final int count;
        private final CompensatedSum sum = new CompensatedSum();
        private double error;
        private double least = Double.POSITIVE_INFINITY;
        private double most = Double.NEGATIVE_INFINITY;

        Mean(int count) {
            this.count = count;
        }

        void add(double number) {
            // Half, so that rounding cannot overflow.
            double share = number / (2.0 * count);
            sum.add(share);
            error += (8 + 2 * ROUNDOFF * count * count) * ROUNDOFF * Math.abs(share) + 2 * Double.MIN_VALUE;
            least = Math.min(least, number);
            most = Math.max(most, number);
        }

        /** Down for -1, up for 1, and to the nearest for 0. */
        double rounded(int direction) {
            if (least == Double.NEGATIVE_INFINITY && most == Double.POSITIVE_INFINITY) {
                return direction * Double.POSITIVE_INFINITY;
            }
            if (Double.isInfinite(least) || Double.isInfinite(most)) {
                return Double.isInfinite(least) ? least : most;
            }
            return Math.max(least, Math.min(most, 2 * (sum.value() + direction * error)));
        }
    }
}
