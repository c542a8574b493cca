package dev.howard.operator;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Greedy backups that write each value at once, so that later states see it. The states come in any order, and so their rows
 * lie all over memory. They are fetched a batch ahead, in loops whose cache misses overlap.
 */
public final class InPlaceBackups {
    private static final int BATCH = 32;

    /** Each part needs a copy of the values, and a gain travels through one part in a pass. */
    public static final int MOST_PARTS = 8;

    /** A smaller model stays in the cache. */
    private static final int LEAST_PAIRS_TO_FETCH = 1 << 14;

    private final Choices choices;
    private final double[] values;
    private final GreedyBackup greedy;

    // By state of the batch, its first and its last pair, and then their first and last entries.
    private final int[] first = new int[BATCH];
    private final int[] last = new int[BATCH];

    /** A sum of what was fetched, which keeps the compiler from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private double fetched;

    /** The backup must read these values. */
    public InPlaceBackups(Choices choices, double[] values, GreedyBackup greedy) {
        this.choices = choices;
        this.values = values;
        this.greedy = greedy;
    }

    /**
     * Backs up each state once, with the order cut into parts for the threads. A part sees its own new values, and the old ones
     * of the others. Returns the changes of action.
     */
    static int inParts(
            SparseProblem problem, Guess guess, int[] order, IntToDoubleFunction tie, double gain, WorkerPool pool) {
        int parts = Math.min(MOST_PARTS, pool.parts(order.length));
        double[][] seen = new double[parts][];
        int[] changed = new int[parts];
        pool.inParts(order.length, parts, (part, from, to) -> {
            seen[part] = guess.values().clone();
            GreedyBackup greedy = new GreedyBackup(problem, seen[part], guess.policy(), tie);
            new InPlaceBackups(problem.choices(), seen[part], greedy).apply(order, from, to, gain);
            changed[part] = greedy.changed();
        });
        pool.inParts(order.length, parts, (part, from, to) -> {
            for (int k = from; k < to; k++) {
                guess.values()[order[k]] = seen[part][order[k]];
            }
        });
        return Arrays.stream(changed).sum();
    }

    /** Gives each state in a stretch of an order its best action, and that action's value less a gain. */
    public void apply(int[] order, int from, int to, double gain) {
        for (int start = from; start < to; start += Math.min(BATCH, to - start)) {
            applyBatch(order, start, Math.min(BATCH, to - start), gain);
        }
    }

    private void applyBatch(int[] order, int start, int count, double gain) {
        if (choices.pairs() >= LEAST_PAIRS_TO_FETCH) {
            fetch(order, start, count);
        }
        for (int k = start; k < start + count; k++) {
            values[order[k]] = greedy.apply(order[k]) - gain;
        }
    }

    private void fetch(int[] order, int start, int count) {
        Rows rows = choices.rows;
        double sum = 0;
        for (int k = 0; k < count; k++) {
            int state = order[start + k];
            last[k] = Math.max(0, choices.firstPair[state + 1] - 1);
            first[k] = Math.min(choices.firstPair[state], last[k]);
            sum += values[state];
        }
        for (int k = 0; k < count; k++) {
            sum += choices.reward[first[k]] + choices.reward[last[k]];
            first[k] = choices.row[first[k]];
            last[k] = choices.row[last[k]];
        }
        for (int k = 0; k < count; k++) {
            first[k] = rows.start[first[k]];
            last[k] = rows.start[last[k] + 1] - 1;
        }
        for (int k = 0; k < count; k++) {
            int middle = (first[k] + last[k]) >>> 1;
            sum += rows.column[first[k]] ^ rows.column[middle] ^ rows.column[last[k]];
            sum += rows.probability[first[k]] + rows.probability[middle] + rows.probability[last[k]];
        }
        fetched += sum;
    }
}
