package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WideVector;

/**
 * Bounds that are checked directly: values that no backup raises lie above the optimum, and values that a policy's backup
 * does not lower lie below what it earns: {@code l <= T l} and {@code T u <= u} (Puterman, Markov Decision Processes,
 * theorem 6.2.2). The only error is relative to the differences between neighbouring values, so
 * it does not build up however long the process idles among states of nearly the same value.
 */
public final class WideBounds {
    private WideBounds() {}

    /**
     * What one backup adds to a state's value.
     *
     * @param size the sum of the magnitudes of its terms
     */
    public record Advantage(double amount, double size) {
        public static Advantage of(SparseProblem problem, WideVector values, int state, int pair) {
            Choices choices = problem.choices();
            double lost = problem.leak() * values.get(state);
            double amount = choices.reward[pair] - lost;
            double size = Math.abs(choices.reward[pair]) + Math.abs(lost);
            for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                double chance = problem.discount() * choices.rows.probability[k];
                double term = chance * values.difference(choices.rows.column[k], state);
                amount += term;
                size += Math.abs(term);
            }
            return new Advantage(amount, size);
        }
    }

    /** Whether no pair's backup moves the values in a direction: 1 for upper bounds, and -1 for lower ones. */
    public static boolean hold(SparseProblem problem, WideVector values, int direction) {
        Choices choices = problem.choices();
        for (int state = 0; state < choices.states; state++) {
            if (choices.isTerminal(state) && values.get(state) != 0) {
                return false;
            }
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                Advantage advantage = Advantage.of(problem, values, state, pair);
                if (!(direction * advantage.amount + Shaping.error(choices, pair, advantage.size) <= 0)) {
                    return false;
                }
            }
        }
        return values.isFinite();
    }
}
