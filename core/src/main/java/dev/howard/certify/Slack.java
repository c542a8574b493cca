package dev.howard.certify;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Team;

/**
 * Bounds by state, at any discount. Some values {@code v} are within {@code w} of the optimum, and of what a policy
 * earns, if {@code w} pays for every advantage that {@code v} leaves:
 *
 * <pre>advantage(s, a) + discount * P(s, a) w &lt; w(s)</pre>
 *
 * for each pair, where the policy's own advantage counts by its magnitude. For then a backup lowers {@code v + w}, and a
 * backup by the policy raises {@code v - w}. At a discount of 1, that both are strict also proves that the policy ends
 * the process, and that a policy that does not loses without limit.
 *
 * <p>Finding such a {@code w} is itself a problem to solve, roughly: a margin on the rewards makes room for the error.
 */
public final class Slack {
    private final Problem problem;
    private final double[] margin;

    /**
     * @param shaped the problem {@linkplain Shaping#without without} the values
     * @param margin by state, a positive amount; the smaller, the tighter the bounds and the harder they are to find
     */
    public Slack(Problem shaped, int[] policy, double[] margin) {
        Choices choices = shaped.choices();
        double[] debt = new double[choices.pairs()];
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                double advantage = choices.reward[pair];
                double owed = (pair == policy[state] ? Math.abs(advantage) : advantage) + choices.rewardError(pair);
                debt[pair] = owed + 4 * Choices.ROUNDOFF * Math.abs(owed) + margin[state];
            }
        }
        this.problem = shaped.with(choices.withRewards(debt, null));
        this.margin = margin;
    }

    /** A solution of this whose residual is well within the margin will do for {@code w}. */
    public Problem problem() {
        return problem;
    }

    /** Whether the inequality holds, rounding included. */
    public boolean isProvenBy(double[] w, Team team) {
        Choices left = Shaping.without(w, problem, team).choices();
        for (int state = 0; state < left.states; state++) {
            if (left.isTerminal(state) && w[state] != 0) {
                return false;
            }
            for (int pair = left.firstPair[state]; pair < left.firstPair[state + 1]; pair++) {
                if (!(left.reward[pair] + left.rewardError(pair) < 0.99 * margin[state])) {
                    return false;
                }
            }
        }
        return true;
    }
}
