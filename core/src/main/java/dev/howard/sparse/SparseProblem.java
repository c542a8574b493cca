package dev.howard.sparse;

import java.math.BigDecimal;

/**
 * What the loop solves: a process whose rewards are to be maximised, and the equation that says in which sense.
 *
 * @param discount that of the kind, for hot loops
 */
public record SparseProblem(Choices choices, ProblemKind kind, double discount) {
    public SparseProblem(Choices choices, ProblemKind kind) {
        this(choices, kind, kind.discount());
    }

    /** The discount stands for the decimal that it prints as: 0.999999 leaks exactly a millionth. */
    public static SparseProblem discounted(Choices choices, double discount) {
        return new SparseProblem(choices, ProblemKind.of(BigDecimal.valueOf(discount)));
    }

    public static SparseProblem shortestPath(Choices choices) {
        return new SparseProblem(choices, new ProblemKind.ShortestPath());
    }

    public double leak() {
        return kind.leak();
    }

    public int states() {
        return choices.states;
    }

    public SparseProblem with(Choices other) {
        return new SparseProblem(other, kind);
    }

    /** The action value {@code q(s, a) = r(s, a) + discount * P(s, a) v}. */
    public double q(int pair, double[] values) {
        return q(pair, choices.rows.expect(choices.row[pair], values));
    }

    /** The same, from the expectation {@code P(s, a) v}. */
    public double q(int pair, double expectation) {
        return choices.reward[pair] + discount * expectation;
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
