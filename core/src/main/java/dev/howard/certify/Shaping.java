package dev.howard.certify;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Team;

/**
 * Takes some values out of a problem. Replace each reward by its advantage, {@code q(s, a) - v(s)}: then every policy is
 * worth exactly {@code v} less, and what remains is the error of {@code v}, with digits of its own.
 *
 * <p>Advantages are summed over differences of values. A value of 1e12 thus adds no rounding error where the next is
 * the same, and 1 minus the probability of staying is never formed.
 */
public final class Shaping {
    private Shaping() {}

    /** The problem of what the values lack. They must be 0 in terminal states. */
    public static Problem without(double[] values, Problem problem, Team team) {
        Choices choices = problem.choices();
        double[] advantage = new double[choices.pairs()];
        double[] error = new double[choices.pairs()];
        team.forEach(choices.states, choices.transitions(), (from, to) -> {
            for (int state = from; state < to; state++) {
                shape(problem, values, state, advantage, error);
            }
        });
        return problem.with(choices.withRewards(advantage, error));
    }

    private static void shape(Problem problem, double[] values, int state, double[] advantage, double[] error) {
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
            double lost = (problem.leak() + problem.discount() * choices.exit(pair)) * here;
            advantage[pair] = choices.reward[pair] + problem.discount() * rise - lost;
            size = Math.abs(choices.reward[pair]) + problem.discount() * size + Math.abs(lost);
            // The last term covers underflow.
            error[pair] = 3 * choices.rounding * size + choices.rewardError(pair) * (1 + 1e-15) + Double.MIN_NORMAL;
        }
    }
}
