package dev.howard.operator;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The greedy backup of one state: the greatest of its action values, and the pair that has it. Every improvement in doubles
 * goes through {@link #apply}. An instance serves one thread, and counts what it changes.
 */
public final class GreedyBackup {
    /** Any better action is taken. */
    public static final IntToDoubleFunction NO_TIE = _ -> 0;

    private final SparseProblem problem;
    private final Choices choices;
    private final double[] values;
    private final int[] policy;
    private final IntToDoubleFunction tie;

    /** By row, the expectation of the values, if it has been summed ahead. */
    private double @Nullable [] expectation;

    private @Nullable ActionElimination elimination;
    private boolean hasUnknownValues;
    private int changed;
    private double forgone;

    /** It reads the values, and writes to the policy. A state keeps its action unless another is better by over its tie. */
    public GreedyBackup(SparseProblem problem, double[] values, int[] policy, IntToDoubleFunction tie) {
        this.problem = problem;
        this.choices = problem.choices();
        this.values = values;
        this.policy = policy;
        this.tie = tie;
    }

    /** For values in which NaN stands for one that is not known yet. A step to such a state counts as staying put. */
    public static GreedyBackup withUnknownValues(SparseProblem problem, Guess guess) {
        GreedyBackup backup = new GreedyBackup(problem, guess.values(), guess.policy(), NO_TIE);
        backup.hasUnknownValues = true;
        return backup;
    }

    /** Takes the expectations by row from an array, if there is one, and tries only the pairs that are not eliminated. */
    public GreedyBackup using(double @Nullable [] expectationOfRow, @Nullable ActionElimination pairsToTry) {
        expectation = expectationOfRow;
        elimination = pairsToTry;
        return this;
    }

    /** Gives a state its best pair, and returns the action value of the pair that it then has: 0 if it is terminal. */
    public double apply(int state) {
        int first = choices.firstPair[state];
        int end = choices.firstPair[state + 1];
        if (first == end) {
            return 0;
        }
        int current = policy[state];
        double kept = current == NONE ? Double.NEGATIVE_INFINITY : q(current);
        if (end - first == 1 && current == first) {
            return kept;
        }
        if (elimination != null) {
            elimination.narrow(state, kept);
            first = elimination.first[state];
            end = elimination.end[state];
        }
        // Starting from the current action, the test below nearly always fails, and so is well predicted.
        double best = kept;
        int bestPair = current;
        for (int pair = first; pair < end; pair++) {
            double q = expectation == null && pair == current ? kept : q(pair);
            if (q > best) {
                best = q;
                bestPair = pair;
            }
        }
        if (bestPair == current) {
            return kept;
        }
        if (current != NONE && best - kept <= tie.applyAsDouble(state)) {
            forgone = Math.max(forgone, best - kept);
            return kept;
        }
        policy[state] = bestPair;
        changed++;
        return best;
    }

    /** Writes the backups of the states from one number up to another. */
    public GreedyBackup applyAll(int from, int to, double[] backup) {
        for (int state = from; state < to; state++) {
            backup[state] = apply(state);
        }
        return this;
    }

    /** How many states took another action. */
    public int changed() {
        return changed;
    }

    /** The most that a state passed up to keep its action. */
    public double forgone() {
        return forgone;
    }

    private double q(int pair) {
        if (expectation != null) {
            return problem.q(pair, expectation[choices.row[pair]]);
        }
        double q = problem.q(pair, values);
        return hasUnknownValues && Double.isNaN(q) ? qUntilKnown(pair) : q;
    }

    /** The value of taking a pair again and again, until it leads to a state whose value is known. */
    private double qUntilKnown(int pair) {
        double next = 0;
        double leaves = 0;
        for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
            double there = values[choices.rows.column[k]];
            if (!Double.isNaN(there)) {
                next += choices.rows.probability[k] * there;
                leaves += choices.rows.probability[k];
            }
        }
        double goes = problem.leak() + problem.discount() * leaves;
        return goes > 0 ? problem.q(pair, next) / goes : Double.NEGATIVE_INFINITY;
    }
}
