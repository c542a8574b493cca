package dev.howard.sparse;

import static dev.howard.sparse.Choices.NONE;

import org.jspecify.annotations.Nullable;

/**
 * The rows of the current policy. In a large model they lie far apart, and reading them there waits on memory at each
 * row, so they are copied side by side. Each state has room for its longest row, and only changed states are copied.
 */
public final class PolicyRows {
    /** Smaller models stay in the cache. */
    private static final int LEAST_ENTRIES_TO_COPY = 1 << 18;

    public final Rows rows;

    /** By state, its row in {@link #rows}, or {@link Choices#NONE}. */
    public final int[] row;

    /** About the transitions in one sweep, and one more for each state. */
    public final long work;

    private final Choices choices;
    private final int[] pair;

    private long changes;

    public PolicyRows(Choices choices, WorkerPool pool) {
        this.choices = choices;
        int states = choices.states;
        row = Vectors.filled(states, NONE);
        pair = Vectors.filled(states, NONE);
        work = states + (long) ((double) choices.rows.entries() / Math.max(1, choices.rows.count) * states);
        int[] start =
                choices.rows.entries() >= LEAST_ENTRIES_TO_COPY && !choices.sharesRows() ? rooms(choices, pool) : null;

        rows = start == null
                ? choices.rows
                : new Rows(2 * states, start, new int[start[2 * states]], new double[start[2 * states]]);
    }

    /** Row {@code 2s} is that of state {@code s}, and the next is the room left over. Null if it would take too much. */
    private static int @Nullable [] rooms(Choices choices, WorkerPool pool) {
        if (choices.pairs() < 2.0 * choices.states || choices.states > Integer.MAX_VALUE / 4) {
            return null;
        }
        int[] start = new int[2 * choices.states + 1];
        pool.forEach(choices.states, choices.pairs(), (from, to) -> {
            for (int state = from; state < to; state++) {
                start[2 * state + 2] = longestRow(choices, state);
            }
        });
        long total = 0;
        for (int end = 2; end < start.length; end += 2) {
            total += start[end];
            start[end] = (int) total;
        }
        return total <= choices.rows.entries() / 2 ? start : null;
    }

    private static int longestRow(Choices choices, int state) {
        int longest = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            longest = Math.max(longest, choices.rows.length(choices.row[pair]));
        }
        return longest;
    }

    /** The expectation of the values under a state's row; 0 if it has none. */
    public double expect(int state, double[] values) {
        return row[state] == NONE ? 0 : rows.expect(row[state], values);
    }

    /** How often a state has changed its row so far. */
    public long changes() {
        return changes;
    }

    public void follow(int[] policy, WorkerPool pool) {
        long effort = rows == choices.rows ? policy.length : work;
        for (int changed : pool.map(policy.length, effort, (from, to) -> follow(policy, from, to))) {
            changes += changed;
        }
    }

    private int follow(int[] policy, int from, int to) {
        int changed = 0;
        for (int state = from; state < to; state++) {
            if (pair[state] != policy[state]) {
                pair[state] = policy[state];
                row[state] = policy[state] == NONE ? NONE : take(state, choices.row[policy[state]]);
                changed++;
            }
        }
        return changed;
    }

    private int take(int state, int source) {
        Rows all = choices.rows;
        if (rows == all) {
            return source;
        }
        int at = rows.start[2 * state];
        System.arraycopy(all.column, all.start[source], rows.column, at, all.length(source));
        System.arraycopy(all.probability, all.start[source], rows.probability, at, all.length(source));
        rows.start[2 * state + 1] = at + all.length(source);

        return 2 * state;
    }
}
