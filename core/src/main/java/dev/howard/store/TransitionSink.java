package dev.howard.store;

/**
 * For readers of tables: takes transitions between numbered states, one at a time.
 */
@FunctionalInterface
public interface TransitionSink {
    /** The decimal places of a probability that was not rounded for writing. */
    int EXACT = Byte.MAX_VALUE;

    /** In place of decimal places: the probability was stored in single precision. */
    int SINGLE = EXACT + 1;

    /** In place of decimal places: the probability was stored in half precision. */
    int HALF = EXACT + 2;

    /**
     * Takes a transition.
     *
     * @param terminal whether the process ends with it
     * @param places how many decimal places its probability was written with, at most {@link #EXACT}; or its binary type
     * @param line where it stands in its file, or 0
     */
    void add(
            int state, int action, int next, double probability, double reward, boolean terminal, int places, int line);
}
