package dev.howard.iterate;

import dev.howard.sparse.Vectors;

/** By state, the residual that is small enough: an amount of its own, or a fraction of its value if that is more. */
final class ResidualLimits {
    final double relative;
    final double[] absolute;

    ResidualLimits(double relative, double[] absolute) {
        this.relative = relative;
        this.absolute = absolute;
    }

    /** The limits of some states. */
    ResidualLimits of(int[] states) {
        return new ResidualLimits(relative, Vectors.gather(absolute, states));
    }
}
