package dev.howard.model;

/** What a model says of each outcome, beyond where it leads and what it earns. */
public enum Form {
    /** Its probability. Each step takes one unit of time. */
    PLAIN,
    /**
     * Its probability and the time that it takes: a semi-Markov model. The reward is paid at the start, and the next state counts
     * {@code discount^duration}.
     */
    DURATIONS,
    /** Its rate, in continuous time. The reward is paid at the jump, and a reward rate while waiting. */
    RATES,
    /** Its probability and its own discount. The objective is then {@link Objective#total()}, which counts these. */
    DISCOUNTS,
    /** The least and the most that its probability may be. {@link Objective.Nature} says who picks it, anew at each step. */
    INTERVALS;

    /** Whether steps differ in the time that they take. A discount and an average are then for each unit of time. */
    public boolean isTimed() {
        return this == DURATIONS || this == RATES;
    }
}
