package dev.howard.iterate;

/** What a method does between two improvements of {@link PolicyIteration}. */
public interface Schedule {
    /**
     * Evaluates the policy as far as the method wants, and returns the sweeps made. The first call comes before any
     * improvement, when there may be no policy yet.
     *
     * @param changed the changes of action in the last round
     */
    long evaluate(long changed, StallDetector progress);

    /** Whether the last round is the final one. */
    default boolean isFinished(StoppingRule rule, long changed, StallDetector progress) {
        return rule.isMet() || progress.isStalled(rule);
    }
}
