package dev.howard.store;

/** Numbered choices that can be read from any place, by several threads at once. No outcome has a reward of its own. */
public interface PairFeed {
    /** In place of a count of outcomes: only reading tells. */
    long UNKNOWN = -1;

    int pairs();

    /** About how many numbers are read for all pairs. */
    long work();

    /** The number of outcomes that the pairs before this one list, or {@link #UNKNOWN}. It takes {@link #pairs} too. */
    default long outcomesBefore(int pair) {
        return UNKNOWN;
    }

    /** False if equal rows are not worth looking for. */
    default boolean mayRepeat() {
        return true;
    }

    /** Gives a builder the pairs from one number up to another, one choice for each. */
    void feed(int from, int to, IndexedBuilder<?, ?> builder);
}
