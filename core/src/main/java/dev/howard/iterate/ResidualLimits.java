package dev.howard.iterate;

import dev.howard.sparse.Vectors;
import java.util.Arrays;

/** By state, the residual that is small enough: an amount of its own, or a fraction of its value if that is more. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ResidualLimits(double relative, double[] absolute) {
    /** The least residual asked for: far enough above underflow to be proven. */
    static final double LEAST = 1e-305;

    /** The same share of each value, or of a floor if that is more. */
    static ResidualLimits of(double share, double floor, int states) {
        return new ResidualLimits(share, Vectors.filled(states, Math.max(LEAST, share * floor)));
    }

    /** The limit of a state that has a value. */
    double at(int state, double value) {
        double share = relative * Math.abs(value);
        return share > absolute[state] ? share : absolute[state];
    }

    /** The same, with a fraction no finer than the rounding of a process. */
    ResidualLimits above(double rounding) {
        return new ResidualLimits(Math.max(relative, rounding), absolute);
    }

    /** The limits for a process of so many states: some of these, and then terminal ones. */
    ResidualLimits of(int[] states, int count) {
        double[] some = Arrays.copyOf(Vectors.gather(absolute, states), count);
        Arrays.fill(some, states.length, count, Double.MAX_VALUE);
        return new ResidualLimits(relative, some);
    }
}
