package dev.howard.block;

import java.io.Serializable;

/**
 * How the results of the last steps are to be mixed into the values of the next.
 *
 * @param weights for the latest results, oldest first. They sum to 1
 * @param shift is added to each value that is not terminal
 * @param kept how many of the latest results later steps may still ask for
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record AndersonWeights(double[] weights, double shift, int kept) implements Serializable {

    /** The last result alone, with the earlier ones forgotten. */
    static AndersonWeights last(double shift) {
        return new AndersonWeights(new double[] {1}, shift, 0);
    }
}
