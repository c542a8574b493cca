package dev.howard.iterate;

import dev.howard.kernel.Vectors;

/** By state, the residual that is small enough: an amount of its own, or a fraction of its value if that is more. */
final class Limits {
    final double relative;
    final double[] absolute;

    Limits(double relative, double[] absolute) {
        this.relative = relative;
        this.absolute = absolute;
    }

    /** The limits of some states. */
    Limits of(int[] states) {
        return new Limits(relative, Vectors.gather(absolute, states));
    }
}
