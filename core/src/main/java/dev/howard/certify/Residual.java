package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.io.Serializable;
import java.util.List;

/**
 * What one Bellman pass shows about some values {@code v}, with {@code q} for the action values of the policy.
 *
 * @param change the range of {@code q - v}; unbounded if a number in it is not finite
 * @param backup the range of {@code q} in the states that are not terminal
 * @param forgone the most by which the best action beats the policy's
 * @param noise bounds the rounding error of each of these
 */
public record Residual(Range change, Range backup, double forgone, double noise) implements Serializable {
    /** Also writes {@code backup - values} to {@code change}. */
    public static Residual measure(
            SparseProblem problem, double[] values, double[] backup, double forgone, double[] change, WorkerPool pool) {
        Choices choices = problem.choices();
        List<Residual> parts = pool.map(values.length, values.length, (from, to) -> {
            Vectors.subtract(backup, values, change, from, to);
            return new Residual(Range.of(change, from, to), inexact(choices, backup, from, to), forgone, 0);
        });
        Residual ranges = parts.stream().reduce(Residual::union).orElseThrow();
        double noise = problem.noise(ranges.backup.size() + forgone, ranges.backup.size() + ranges.change.size());
        Residual residual = new Residual(ranges.change, ranges.backup, forgone, noise);
        return choices.mayEnd ? residual.withEnd() : residual;
    }

    /** The same for the states from one number up to another, as if the process could not end. They may read all values. */
    public static Residual among(
            SparseProblem problem, double[] values, double[] backup, double forgone, int from, int to) {
        double[] change = new double[to];
        Vectors.subtract(backup, values, change, from, to);
        Range backups = Range.of(backup, from, to);
        double largest = Range.of(values, 0, values.length).union(backups).size();
        double noise = largest + forgone == 0
                ? hiddenReward(problem.choices())
                : problem.noise(backups.size() + forgone, largest);
        return new Residual(Range.of(change, from, to), inexact(problem.choices(), backup, from, to), forgone, noise);
    }

    /** The range of the backups that have an error. The 0 of a terminal state has none, and must not ask for digits. */
    static Range inexact(Choices choices, double[] backup, int from, int to) {
        if (!choices.mayEnd) {
            return Range.of(backup, from, to);
        }
        double low = Range.EMPTY.low();
        double high = Range.EMPTY.high();
        for (int state = from; state < to; state++) {
            if (!choices.isTerminal(state)) {
                low = backup[state] < low ? backup[state] : low;
                high = backup[state] > high ? backup[state] : high;
            }
        }
        return new Range(low, high);
    }

    /** Values that are all 0 allow no error. Their backup is exact, unless a reward's error could lift it above 0. */
    private static double hiddenReward(Choices choices) {
        double most = 0;
        for (int pair = 0; pair < choices.pairs(); pair++) {
            most = Math.max(most, choices.reward[pair] + choices.rewardError(pair));
        }
        return most;
    }

    /** What the passes over two sets of states show together, if they saw the same values. */
    public Residual union(Residual other) {
        return new Residual(
                change.union(other.change),
                backup.union(other.backup),
                Math.max(forgone, other.forgone),
                Math.max(noise, other.noise));
    }

    /** For a process that may end: a terminal state is worth 0, and that does not change. */
    public Residual withEnd() {
        return new Residual(change.union(Range.ZERO), backup, forgone, noise);
    }

    /** Holds the exact {@code q - v} of the policy's action and of the best one, in every state. */
    public Range proven() {
        return new Range(change.low() - noise, change.high() + forgone + noise);
    }

    public boolean isFinite() {
        return Double.isFinite(noise);
    }
}
