package dev.howard.certify;

import dev.howard.kernel.Problem;
import dev.howard.kernel.Range;
import dev.howard.kernel.Team;
import dev.howard.kernel.Vectors;

/**
 * What one Bellman pass shows about some values {@code v}, with {@code q} for the action values of the policy.
 *
 * @param change the range of {@code q - v}; unbounded if a number in it is not finite
 * @param backup the range of {@code q}
 * @param forgone the most by which the best action beats the policy's
 * @param noise bounds the rounding error of each of these
 */
public record Residual(Range change, Range backup, double forgone, double noise) {
    private record Part(Range change, Range backup) {}

    /** Also writes {@code backup - values} to {@code change}. */
    public static Residual measure(
            Problem problem, double[] values, double[] backup, double forgone, double[] change, Team team) {
        Range changes = Range.EMPTY;
        Range backups = Range.EMPTY;
        for (Part part : team.map(values.length, values.length, (from, to) -> part(values, backup, change, from, to))) {
            changes = changes.union(part.change);
            backups = backups.union(part.backup);
        }
        double noise = problem.noise(backups.size() + forgone, backups.size() + changes.size());
        // An exit is a step to a state whose value is 0 and stays so.
        return new Residual(problem.choices().mayEnd ? changes.withZero() : changes, backups, forgone, noise);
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
