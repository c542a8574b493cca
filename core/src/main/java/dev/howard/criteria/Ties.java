package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.OutwardRounding;
import dev.howard.graph.Flags;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** Finds the pairs that may be the best of their state, when the values are known only within bounds. */
public final class Ties {
    /** The error taken for a bias, which has no proven one, as a share of the largest. */
    private static final double BIAS_ERROR = 1e-9;

    private Ties() {}

    /** By pair, whether no other is proven better. Under the average criterion, that is by the gain alone. */
    public static boolean[] best(Task task, BoundedValues values) {
        Choices choices = task.isAverage() ? task.choices().withRewards(_ -> 0) : task.choices();
        boolean[] best = Flags.all(choices.pairs());
        narrow(best, task, task.problem().with(choices), values.lower, values.upper);
        return best;
    }

    /**
     * Among the pairs that tie in gain, drops those that may lead to a lower gain and to no higher one, unless all do.
     * However rare that step is, taking the pair for ever would make it certain.
     */
    public static void dropLeaks(boolean[] best, Task task, BoundedValues gains) {
        Choices choices = task.choices();
        for (int state = 0; state < choices.states; state++) {
            int from = state;
            int[] tied = Arrays.stream(choices.pairsOf(state))
                    .filter(pair -> best[pair])
                    .toArray();
            if (!Arrays.stream(tied).allMatch(pair -> leaks(choices, gains, from, pair))) {
                Arrays.stream(tied).forEach(pair -> best[pair] = !leaks(choices, gains, from, pair));
            }
        }
    }

    private static boolean leaks(Choices choices, BoundedValues gains, int state, int pair) {
        boolean lower = false;
        boolean higher = false;
        for (int k = choices.begin(pair); k < choices.end(pair); k++) {
            lower |= gains.upper[choices.rows.column[k]] < gains.lower[state];
            higher |= gains.lower[choices.rows.column[k]] > gains.upper[state];
        }
        return lower && !higher;
    }

    /** Among the pairs that tie in gain, keeps those that are best by the bias. */
    public static void narrow(boolean[] best, Task task, double[] bias) {
        double error = BIAS_ERROR * Vectors.largest(bias, bias.length);
        double[] lower = Arrays.stream(bias).map(value -> value - error).toArray();
        double[] upper = Arrays.stream(bias).map(value -> value + error).toArray();
        narrow(best, task, task.problem(), lower, upper);
    }

    private static void narrow(boolean[] best, Task task, SparseProblem problem, double[] lower, double[] upper) {
        IntToDoubleFunction least = OutwardRounding.down(problem).actionValues(lower);
        IntToDoubleFunction most = OutwardRounding.up(problem).actionValues(upper);
        int[] first = problem.choices().firstPair;
        for (int state = 0; state < problem.states(); state++) {
            double assured = Double.NEGATIVE_INFINITY;
            for (int pair = first[state]; pair < first[state + 1] && !task.isOver(state); pair++) {
                double q = least.applyAsDouble(pair);
                assured = best[pair] && q > assured ? q : assured;
            }
            // An action that risks both infinities has no value, and ties only with the worst.
            for (int pair = first[state]; pair < first[state + 1] && assured > Double.NEGATIVE_INFINITY; pair++) {
                best[pair] &= most.applyAsDouble(pair) >= assured;
            }
        }
    }
}
