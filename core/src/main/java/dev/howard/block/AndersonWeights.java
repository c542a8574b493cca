package dev.howard.block;

import java.io.Serializable;

/** How the results of the last steps are to be mixed into the values of the next. */
public final class AndersonWeights implements Serializable {
    private static final long serialVersionUID = 1L;

    /** For the latest results, oldest first. They sum to 1. */
    final double[] weights;

    /** Added to each value that is not terminal. */
    final double shift;

    /** How many of the latest results later steps may still ask for. */
    final int kept;

    AndersonWeights(double[] weights, double shift, int kept) {
        this.weights = weights;
        this.shift = shift;
        this.kept = kept;
    }

    /** The last result alone, with the earlier ones forgotten. */
    static AndersonWeights last(double shift) {
        return new AndersonWeights(new double[] {1}, shift, 0);
    }
}
