package dev.howard.budget;

import dev.howard.session.StartValues;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Estimate;
import dev.howard.sparse.Choices;
import org.jspecify.annotations.Nullable;

/**
 * A bound on one amount, for all policies that keep some limits. At prices from 0 up, such a policy earns no more than it does
 * with its room under each limit paid for, and that is a problem without limits.
 *
 * @param prices of amount 1, and so on
 * @param rewards those of that problem
 * @param bound rounded up, with the sign of the {@link Amounts}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Dual<S, A>(double[] prices, double[] rewards, StoredSolution<S, A> solution, double bound) {
    static <S, A> Dual<S, A> of(
            Amounts<S, A> amounts, int goal, double[] prices, double tolerance, @Nullable Dual<S, A> before) {
        double[] rewards = amounts.priced(goal, prices);
        StoredSolution<S, A> solution = amounts.solve(rewards, tolerance, before == null ? null : before.solution);
        Estimate start = StartValues.mean(solution, amounts.numbers);
        double bound = amounts.signs[0] > 0 ? start.upper() : -start.lower();
        double size = Math.abs(bound);
        for (int row = 0; row < prices.length; row++) {
            bound -= prices[row] * amounts.needs[row + 1];
            size += Math.abs(prices[row] * amounts.needs[row + 1]);
        }
        bound += 16 * (prices.length + 2) * Choices.ROUNDOFF * size;
        return new Dual<>(prices, rewards, solution, Double.isNaN(bound) ? Double.POSITIVE_INFINITY : bound);
    }

    /** Its policy. */
    PurePolicy column(Amounts<S, A> amounts) {
        return new PurePolicy(
                solution.shares.likeliest(), amounts.of(amounts.occupancy(solution, solution.pairShares())));
    }
}
