package dev.howard.operator;

import dev.howard.sparse.Choices;
import dev.howard.sparse.DotProducts;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;

/**
 * Soft backups of all states, on all threads: {@code T log sum exp(q / T)} in place of the largest action value. The sum is
 * taken relative to the best action, so nothing overflows.
 */
public final class SoftBackups {
    /** An action that is so many temperatures behind the best has a share of 0, in place of less than 1e-304. */
    public static final double NEGLIGIBLE_GAP = 700;

    /** By pair, its probability under the softmax of the last backup. */
    public final double[] share;

    private final SparseProblem problem;
    private final Choices choices;
    private final double temperature;
    private final WorkerPool pool;
    private final double[] expectation;

    public SoftBackups(SparseProblem problem, double temperature, WorkerPool pool) {
        this.problem = problem;
        this.choices = problem.choices();
        this.temperature = temperature;
        this.pool = pool;
        share = new double[choices.pairs()];
        expectation = new double[choices.rows.count];
    }

    /**
     * Bounds what rounding does to the backup of given action values, and to what its shares earn, with room for a verifier's
     * rounding. {@code size} is the magnitude of the backup.
     */
    public static double error(int actions, double temperature, double size) {
        double entropy = Integer.SIZE - Integer.numberOfLeadingZeros(actions);
        return actions < 2 ? 0 : Choices.ROUNDOFF * (16 * size + 32 * (actions + 8.0) * (1 + entropy) * temperature);
    }

    /** Writes the backup of some values, and each state's likeliest pair. Returns the number of those that changed. */
    public int apply(double[] values, int[] likeliest, double[] backup) {
        Rows rows = choices.rows;
        DotProducts.passedOver(rows);
        pool.forEach(rows.count, rows.entries(), (from, to) -> {
            for (int row = from; row < to; row++) {
                expectation[row] = rows.expect(row, values);
            }
        });
        int changed = 0;
        for (int part :
                pool.map(choices.states, 4L * choices.pairs(), (from, to) -> apply(from, to, likeliest, backup))) {
            changed += part;
        }
        return changed;
    }

    private int apply(int from, int to, int[] likeliest, double[] backup) {
        int changed = 0;
        for (int state = from; state < to; state++) {
            int first = choices.firstPair[state];
            int end = choices.firstPair[state + 1];
            int best = first == end ? Choices.NONE : writeActionValues(first, end);
            backup[state] = first == end ? 0 : soften(first, end, best);
            changed += likeliest[state] == best ? 0 : 1;
            likeliest[state] = best;
        }
        return changed;
    }

    /** Writes them in the place of the shares, and returns the best pair. */
    private int writeActionValues(int first, int end) {
        int best = first;
        for (int pair = first; pair < end; pair++) {
            share[pair] = problem.q(pair, expectation[choices.row[pair]]);
            best = share[pair] > share[best] ? pair : best;
        }
        return best;
    }

    /** Turns action values into shares, and returns their soft maximum. */
    private double soften(int first, int end, int best) {
        double most = share[best];
        double coldness = 1 / temperature;
        double others = 0;
        for (int pair = first; pair < end; pair++) {
            double gap = (most - share[pair]) * coldness;
            share[pair] = gap < NEGLIGIBLE_GAP && pair != best ? Math.exp(-gap) : 0;
            others += share[pair];
        }
        share[best] = 1;
        double scale = 1 / (1 + others);
        for (int pair = first; pair < end; pair++) {
            share[pair] *= scale;
        }
        return most + temperature * Math.log(1 + others);
    }
}
