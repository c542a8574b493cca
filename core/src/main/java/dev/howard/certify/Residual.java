package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.io.Serializable;

/**
 * What one Bellman pass shows about some values {@code v}, with {@code q} for the action values of the policy.
 *
 * @param change the range of {@code q - v}; unbounded if a number in it is not finite
 * @param backup the range of {@code q}
 * @param forgone the most by which the best action beats the policy's
 * @param noise bounds the rounding error of each of these
 */
public record Residual(Range change, Range backup, double forgone, double noise) implements Serializable {
    private record Part(Range change, Range backup) {}

    /** Also writes {@code backup - values} to {@code change}. */
    public static Residual measure(
            SparseProblem problem, double[] values, double[] backup, double forgone, double[] change, WorkerPool pool) {
        Range changes = Range.EMPTY;
        Range backups = Range.EMPTY;
        for (Part part : pool.map(values.length, values.length, (from, to) -> part(values, backup, change, from, to))) {
            changes = changes.union(part.change);
            backups = backups.union(part.backup);
        }
        double noise = problem.noise(backups.size() + forgone, backups.size() + changes.size());
        Residual residual = new Residual(changes, backups, forgone, noise);
        return problem.choices().mayEnd ? residual.withExit() : residual;
    }

    /** The same for the states from one number up to another, as if the process could not end. They may read all values. */
    public static Residual among(
            SparseProblem problem, double[] values, double[] backup, double forgone, int from, int to) {
        Part part = part(values, backup, new double[values.length], from, to);
        double largest = Range.of(values, 0, values.length).union(part.backup).size();
        double noise = largest + forgone == 0
                ? hiddenGain(problem.choices())
                : problem.noise(part.backup.size() + forgone, largest);
        return new Residual(part.change, inexact(problem.choices(), backup, from, to), forgone, noise);
    }

    /** The range of the backups that have an error. The 0 of a terminal state has none, and must not ask for digits. */
    static Range inexact(Choices choices, double[] backup, int from, int to) {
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
    private static double hiddenGain(Choices choices) {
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

    /** An exit is a step to a state whose value is 0 and stays so. */
    public Residual withExit() {
        return new Residual(change.withZero(), backup, forgone, noise);
    }

    private static Part part(double[] values, double[] backup, double[] change, int from, int to) {
        Vectors.subtract(backup, values, change, from, to);
        return new Part(Range.of(change, from, to), Range.of(backup, from, to));
    }

    /** Holds the exact {@code q - v} of the policy's action and of the best one, in every state. */
    public Range proven() {
        return new Range(change.low() - noise, change.high() + forgone + noise);
    }

    public boolean isFinite() {
        return Double.isFinite(noise);
    }
}
