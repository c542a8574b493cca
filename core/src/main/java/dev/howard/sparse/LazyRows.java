package dev.howard.sparse;

/** Uniformisation: each pair makes its step only some of the time, and otherwise stays in its state. */
public final class LazyRows {
    /** The most often that a pair may make its step. The chance of staying then loses three bits at most. */
    public static final double MOST_MOVING = 0.875;

    private LazyRows() {}

    /**
     * A row for each pair.
     *
     * @param states entries beyond so many are left out
     * @param moving by pair, what its probabilities are multiplied by
     * @param staying by pair, what is added for its own state
     */
    public static Rows of(Choices choices, int states, double[] moving, double[] staying, WorkerPool pool) {
        int[] start = new int[choices.pairs() + 1];
        pool.forEach(states, choices.transitions(), (from, to) -> {
            for (int state = from; state < to; state++) {
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    start[pair + 1] = length(choices, states, state, pair);
                }
            }
        });
        for (int pair = 0; pair < choices.pairs(); pair++) {
            start[pair + 1] = Math.addExact(start[pair], start[pair + 1]);
        }
        Rows rows =
                new Rows(choices.pairs(), start, new int[start[choices.pairs()]], new double[start[choices.pairs()]]);
        pool.forEach(states, rows.entries(), (from, to) -> {
            for (int state = from; state < to; state++) {
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    write(choices, state, pair, moving[pair], staying[pair], rows);
                }
            }
        });
        return rows;
    }

    private static int length(Choices choices, int states, int state, int pair) {
        int length = 1;
        for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
            length += choices.rows.column[k] != state && choices.rows.column[k] < states ? 1 : 0;
        }
        return length;
    }

    private static void write(Choices choices, int state, int pair, double moving, double staying, Rows rows) {
        int[] column = choices.rows.column;
        double[] probability = choices.rows.probability;
        int k = choices.begin(pair);
        int end = choices.end(pair);
        int at = rows.start[pair];
        for (; k < end && column[k] < state; k++, at++) {
            rows.column[at] = column[k];
            rows.probability[at] = Math.max(Double.MIN_VALUE, moving * probability[k]);
        }
        rows.column[at] = state;
        rows.probability[at++] = staying + (k < end && column[k] == state ? moving * probability[k++] : 0);
        for (; at < rows.start[pair + 1]; k++, at++) {
            rows.column[at] = column[k];
            rows.probability[at] = Math.max(Double.MIN_VALUE, moving * probability[k]);
        }
    }
}
