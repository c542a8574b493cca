package dev.howard.sparse;

import java.math.BigDecimal;

/**
 * What the one loop solves: the greatest expected discounted sum of rewards. Every criterion is brought to this form.
 *
 * <p>At a discount of 1 it is one of two kinds. In a stochastic shortest path problem, some policy ends the process from
 * every state, and a policy that does not end it loses without limit. In a process that cannot end, only differences of
 * values have a meaning.
 *
 * @param leak 1 minus the discount, kept apart because the subtraction would lose its digits
 */
public record SparseProblem(Choices choices, double discount, double leak) {
    /** The discount stands for the decimal that it prints as: 0.999999 leaks exactly a millionth. */
    public static SparseProblem discounted(Choices choices, double discount) {
        return discounted(choices, BigDecimal.valueOf(discount));
    }

    public static SparseProblem discounted(Choices choices, BigDecimal discount) {
        return new SparseProblem(
                choices,
                discount.doubleValue(),
                BigDecimal.ONE.subtract(discount).doubleValue());
    }

    public static SparseProblem undiscounted(Choices choices) {
        return new SparseProblem(choices, 1, 0);
    }

    public int states() {
        return choices.states;
    }

    public SparseProblem with(Choices other) {
        return new SparseProblem(other, discount, leak);
    }

    /** This problem with a further chance of ending at each step. */
    public SparseProblem damped(double damping) {
        return new SparseProblem(choices, discount - damping, leak + damping);
    }

    /** The action value q(s, a): the reward of a pair, and then {@code values}. */
    public double q(int pair, double[] values) {
        return choices.reward[pair] + discount * choices.rows.expect(choices.row[pair], values);
    }

    /** Bounds the error of any {@link #q} of at most this magnitude, from values of at most that one. */
    public double noise(double largestQ, double largestValue) {
        if (largestQ + largestValue == 0) {
            return choices.largestRewardError;
        }
        double largestReward = Math.min(choices.largestReward, 1.01 * (largestQ + largestValue));
        // In turn: the model's numbers, the sum over a row, the few other operations, and underflow.
        return choices.rounding * (largestValue + largestReward)
                + choices.largestRewardError
                + choices.rounding / 2 * largestValue
                + 6 * Choices.ROUNDOFF * (largestValue + largestQ)
                + Double.MIN_NORMAL;
    }
}
