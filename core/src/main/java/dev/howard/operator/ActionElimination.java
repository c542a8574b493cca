package dev.howard.operator;

import static dev.howard.sparse.Choices.ROUNDOFF;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;

/**
 * Action elimination (Puterman, Markov Decision Processes, section 6.7): the stretch of each state's pairs in which its best
 * lies, for models with many actions. Actions are mostly amounts, so
 * those at either end fall far short, and they stay out until the expectations have risen enough to close the gap.
 */
public final class ActionElimination {
    private static final int LEAST_ACTIONS = 32;

    /** By state, the first pair of its stretch, and the one after the last. */
    final int[] first;

    final int[] end;

    private final Choices choices;
    private final SparseProblem problem;

    /** By row, its expectation in the pass under way. */
    private final double[] previous;

    /** By state, a ceiling on the action values outside its stretch, less the {@link #lift}. */
    private final double[] outside;

    /** The most that any action value has risen in all passes, rounded up. */
    private double lift;

    /** How unevenly they rose in the last pass. A pair that is further behind is unlikely to catch up. */
    private double spread;

    ActionElimination(SparseProblem problem) {
        choices = problem.choices();
        this.problem = problem;
        previous = new double[choices.rows.count];
        first = Arrays.copyOf(choices.firstPair, choices.states);
        end = Arrays.copyOfRange(choices.firstPair, 1, choices.states + 1);
        outside = Vectors.filled(choices.states, Double.NEGATIVE_INFINITY);
    }

    static boolean helps(Choices choices) {
        return choices.pairs() >= (long) LEAST_ACTIONS * choices.states && choices.pairs() >= 8L * choices.rows.count;
    }

    /** Starts a pass, with the expectation under each row. */
    void follow(double[] expectation) {
        int rows = previous.length;
        double size = Range.of(expectation, 0, rows).size()
                + Range.of(previous, 0, rows).size();
        Vectors.subtract(expectation, previous, previous, 0, rows);
        Range change = Range.of(previous, 0, rows);
        System.arraycopy(expectation, 0, previous, 0, rows);
        lift += problem.discount() * change.high() + 8 * ROUNDOFF * (size + Math.abs(lift)) + Double.MIN_NORMAL;
        spread = size == 0 ? Double.POSITIVE_INFINITY : 2 * change.radius();
    }

    /** Sets a state's stretch, so that no pair outside it is worth as much as {@code kept}. */
    void narrow(int state, double kept) {
        if (!(outside[state] + lift + 8 * ROUNDOFF * (Math.abs(kept) + Math.abs(lift)) < kept)) {
            first[state] = choices.firstPair[state];
            end[state] = choices.firstPair[state + 1];
            outside[state] = Double.NEGATIVE_INFINITY;
        }
        double bar = kept - spread;
        int low = first[state];
        int high = end[state];
        while (low < high && q(low) < bar) {
            low++;
        }
        while (low < high && q(high - 1) < bar) {
            high--;
        }
        if (high - low < end[state] - first[state]) {
            outside[state] = Math.max(outside[state], bar - lift + 8 * ROUNDOFF * (Math.abs(bar) + Math.abs(lift)));
            first[state] = low;
            end[state] = high;
        }
    }

    private double q(int pair) {
        return problem.q(pair, previous[choices.row[pair]]);
    }
}
