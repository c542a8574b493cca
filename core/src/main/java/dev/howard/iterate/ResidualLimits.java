package dev.howard.iterate;

import dev.howard.sparse.Vectors;
import java.util.Arrays;

/** By state, the residual that is small enough: an amount of its own, or a fraction of its value if that is more. */
final class ResidualLimits {
    final double relative;
    final double[] absolute;

    ResidualLimits(double relative, double[] absolute) {
        this.relative = relative;
        this.absolute = absolute;
    }

    /** The limits for a process of so many states: some of these, and then terminal ones. */
    ResidualLimits of(int[] states, int count) {
        double[] some = Arrays.copyOf(Vectors.gather(absolute, states), count);
        Arrays.fill(some, states.length, count, Double.MAX_VALUE);
        return new ResidualLimits(relative, some);
    }
}
