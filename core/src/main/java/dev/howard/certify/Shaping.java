package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;

/**
 * Takes some values out of a problem. Replace each reward by its advantage, {@code q(s, a) - v(s)}: then every policy is
 * worth exactly {@code v} less, and what remains is the error of {@code v}, with digits of its own. This is the
 * potential-based shaping of Ng, Harada and Russell (1999).
 *
 * <p>Advantages are summed over differences of values. A value of 1e12 thus adds no rounding error where the next is
 * the same, and 1 minus the probability of staying is never formed.
 */
public final class Shaping {
    private Shaping() {}

    /** Takes the advantage of a pair, and a bound on its error. */
    @FunctionalInterface
    public interface Sink {
        void accept(int state, int pair, double advantage, double error);
    }

    /** The problem of what the values lack. They must be 0 in terminal states. */
    public static SparseProblem without(double[] values, SparseProblem problem, WorkerPool pool) {
        double[] advantages = new double[problem.choices().pairs()];
        double[] errors = new double[advantages.length];
        forEachPair(values, problem, pool, (state, pair, advantage, error) -> {
            advantages[pair] = advantage;
            errors[pair] = error;
        });
        return problem.with(problem.choices().withRewards(advantages, errors));
    }

    /**
     * The residual of some values, from their advantages alone, so that its noise is that of differences of values.
     *
     * @param rest a block of the problem {@link #without} the values
     * @param change by state, the advantage of the policy's pair, less the value if it is terminal
     * @param backup by state, the value plus that
     */
    public static Residual residual(Window rest, int[] policy, double[] change, double[] backup) {
        Choices choices = rest.choices();
        int from = rest.first();
        int to = rest.end();
        double forgone = 0;
        double error = 0;
        for (int state = from; state < to; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (pair == policy[state]) {
                    error = Math.max(error, choices.rewardError(pair));
                } else {
                    forgone =
                            Math.max(forgone, choices.reward[pair] - change[state] + 1.01 * choices.rewardError(pair));
                }
            }
        }
        double noise = error + Choices.ROUNDOFF * (Range.of(backup, from, to).size() + 4 * forgone);
        return new Residual(Range.of(change, from, to), Residual.inexact(choices, backup, from, to), forgone, noise);
    }

    /** Calls the sink from several threads, but for any one state from one. */
    public static void forEachPair(double[] values, SparseProblem problem, WorkerPool pool, Sink sink) {
        Choices choices = problem.choices();
        long work = choices.transitions() + choices.pairs();
        pool.forEachItem(choices.states, work, state -> shape(problem, values, state, sink));
    }

    private static void shape(SparseProblem problem, double[] values, int state, Sink sink) {
        Choices choices = problem.choices();
        int[] column = choices.rows.column;
        double[] probability = choices.rows.probability;
        double here = values[state];
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            double rise = 0;
            double size = 0;
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                double term = probability[k] * (values[column[k]] - here);
                rise += term;
                size += Math.abs(term);
            }
            double lost = problem.leak() * here;
            size = Math.abs(choices.reward[pair]) + problem.discount() * size + Math.abs(lost);
            double advantage = choices.reward[pair] + problem.discount() * rise - lost;
            sink.accept(state, pair, advantage, error(choices, pair, size));
        }
    }

    /** Bounds the error of an advantage whose terms have this size in all. The last term covers underflow. */
    static double error(Choices choices, int pair, double size) {
        return 3 * choices.rounding * size + choices.rewardError(pair) * (1 + 1e-15) + Double.MIN_NORMAL;
    }
}
