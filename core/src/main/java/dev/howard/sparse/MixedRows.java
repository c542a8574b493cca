package dev.howard.sparse;

import java.util.stream.IntStream;

/**
 * The rows of a policy that mixes, for an evaluation on which no proof rests. It leaves out the rarest actions, and uses its
 * memory again for the next policy. Row {@code 2s} is that of state {@code s}, and the next is the room left over.
 */
public final class MixedRows {
    private final Choices choices;
    private final WorkerPool pool;
    private final int[] firstPair;
    private final int[] row;
    private final int[] start;

    /** By part of the states, a sum for each column. They are 0 between rows. */
    private final double[][] sums;

    /** By state, whether its next states lie too far apart for repeats to be worth adding up. */
    private final boolean[] scattered;

    private int[] column = {};
    private double[] probability = {};

    public MixedRows(Choices choices, WorkerPool pool) {
        this.choices = choices;
        this.pool = pool;
        int[] deciding = IntStream.range(0, choices.states)
                .filter(state -> !choices.isTerminal(state))
                .toArray();
        firstPair = new int[choices.states + 1];
        for (int state = 0; state < choices.states; state++) {
            firstPair[state + 1] = firstPair[state] + (choices.isTerminal(state) ? 0 : 1);
        }
        row = Vectors.tabulateInts(deciding.length, pair -> 2 * deciding[pair]);
        start = new int[Math.multiplyExact(2, choices.states) + 1];
        scattered = new boolean[choices.states];
        sums = new double[pool.parts(choices.transitions())][choices.states];
    }

    /**
     * The process under some shares, good until the next call.
     *
     * @param neglected the most probability that a state's actions may lose, below 1
     * @param reward by state
     */
    public Choices chain(double[] share, double neglected, double[] reward) {
        pool.forEachItem(
                choices.states, choices.pairs(), state -> start[2 * state + 2] = room(state, share, neglected));
        long total = 0;
        for (int end = 2; end < start.length; end += 2) {
            total += start[end];
            start[end] = (int) total;
        }
        if (total > column.length) {
            if (total > RowsBuilder.MAX_ENTRIES) {
                throw new OutOfMemoryError("the policy mixes over 2^31 transitions");
            }
            column = new int[(int) Math.min(RowsBuilder.MAX_ENTRIES, total + total / 4)];
            probability = new double[column.length];
        }
        pool.inParts(choices.states, sums.length, (part, from, to) -> {
            for (int state = from; state < to; state++) {
                mix(state, share, neglected, sums[part]);
            }
        });
        Rows rows = new Rows(2 * choices.states, start, column, probability);
        double[] rewards = Vectors.tabulate(row.length, pair -> reward[row[pair] / 2]);
        return new Choices(firstPair, row, rewards, /* rewardError= */ null, rows, choices.rounding);
    }

    private double leastShare(int state, double neglected) {
        return neglected / (choices.firstPair[state + 1] - choices.firstPair[state]);
    }

    /** The entries of the rows that count, or the columns that they span if that is less. */
    private int room(int state, double[] share, double neglected) {
        double least = leastShare(state, neglected);
        long entries = 0;
        int low = choices.states;
        int high = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (share[pair] > least) {
                entries += choices.end(pair) - choices.begin(pair);
                low = Math.min(low, choices.rows.column[choices.begin(pair)]);
                high = Math.max(high, choices.rows.column[choices.end(pair) - 1]);
            }
        }
        scattered[state] = entries < Rows.LONG_ROW && entries * entries < high - low;
        return entries == 0 ? 0 : (int) Math.min(entries, high - low + 1);
    }

    private void mix(int state, double[] share, double neglected, double[] sum) {
        double least = leastShare(state, neglected);
        int first = start[2 * state];
        int end = first;
        double total = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (share[pair] > least) {
                total += share[pair];
                end = scattered[state] ? append(pair, share[pair], end) : add(pair, share[pair], sum, end);
            }
        }
        if (end - first >= Rows.LONG_ROW) {
            tellApartFromDense(first, end);
        }
        for (int k = first; k < end; k++) {
            if (!scattered[state]) {
                probability[k] = sum[column[k]];
                sum[column[k]] = 0;
            }
            probability[k] /= total;
        }
        start[2 * state + 1] = end;
    }

    /** Lists a pair's entries from a place on, and returns the place after them. */
    private int append(int pair, double weight, int place) {
        int end = place;
        for (int k = choices.begin(pair), last = choices.end(pair); k < last; k++, end++) {
            column[end] = choices.rows.column[k];
            probability[end] = weight * choices.rows.probability[k] + Double.MIN_NORMAL;
        }
        return end;
    }

    /** Lists the columns that are new from a place on, and returns the place after them. */
    private int add(int pair, double weight, double[] sum, int place) {
        int[] next = choices.rows.column;
        double[] chance = choices.rows.probability;
        int end = place;
        for (int k = choices.begin(pair), last = choices.end(pair); k < last; k++) {
            double before = sum[next[k]];
            if (before == 0) {
                column[end++] = next[k];
            }
            sum[next[k]] = before + (weight * chance[k] + Double.MIN_NORMAL);
        }
        return end;
    }

    /** {@link Rows} judges by the ends of a long row whether its columns are consecutive. This puts them in order if they are. */
    private void tellApartFromDense(int first, int end) {
        int lowest = first;
        int high = 0;
        for (int k = first; k < end; k++) {
            lowest = column[k] < column[lowest] ? k : lowest;
            high = Math.max(high, column[k]);
        }
        int low = column[lowest];
        if (high - low == end - 1 - first) {
            for (int k = first; k < end; k++) {
                column[k] = low + k - first;
            }
        } else {
            column[lowest] = column[end - 1];
            column[end - 1] = low;
        }
    }
}
