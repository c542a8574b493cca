package dev.howard.io.data;

import dev.howard.analyze.Certainty;
import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The property that a {@link Model} was made for. The model's objective gives each state a value, and this makes one answer of those.
 *
 * @param title its name, or else its text
 * @param states the numbers of those that the filter takes
 * @param complement whether it asks for 1 minus their values
 * @param counts whether the states count steps or rewards from the start, so that only the filter's have the property's answer
 * @param finalValues by state, what it is worth at the horizon; empty for 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Question(
        String title,
        Filter filter,
        int[] states,
        @Nullable Threshold threshold,
        boolean complement,
        boolean counts,
        double[] finalValues) {
    /** The refusal of final values from elsewhere. */
    public static final String NO_FINAL_VALUES = "a property takes no final values; leave out one of the two";

    private static final double FINEST_TOLERANCE = 1e-14;

    /** Each further solve is at least so much finer, and at most that much. */
    private static final double LEAST_GAIN = 10;

    private static final double MOST_GAIN = 1e4;

    /** How the answers of several states become one. */
    public enum Filter {
        /** The mean, or with a threshold whether all meet it. */
        DEFAULT,
        /** The least. */
        MIN,
        /** The greatest. */
        MAX,
        /** The mean. */
        AVG,
        /** The sum. */
        SUM,
        /** There must be only one. */
        STATE,
        /** Whether all meet the threshold. */
        FORALL,
        /** Whether one does. */
        EXISTS,
        /** How many do. */
        COUNT
    }

    /** That the value is above a bound, or below it. */
    public record Threshold(boolean above, boolean strict, double bound) {
        boolean isMetBy(double value) {
            return value == bound ? !strict : (value > bound) == above;
        }
    }

    /**
     * Adds the {@linkplain Answer#property property's answer}. It solves again, more finely, if that is needed to bring the answer
     * within the tolerance of itself, or to decide a threshold. The answer's own starts, if it has any, take the place of the filter's states.
     *
     * @param solver what found the solution
     * @param optimal false if the solution has the values of a given policy
     */
    public Answer judge(Answer answer, Solver<String, String> solver, boolean optimal) {
        Solution<String, String> solution = answer.solution();
        int[] taken = taken(solution.mdp(), answer.starts());
        Tally tally = new Tally(this, taken.length, solver.tolerance());
        tally.narrow(solution, taken);
        if (tally.excess() > 1) {
            (optimal ? Certainty.ofOptimum(solution.mdp(), solution.objective()) : Certainty.ofPolicy(solution))
                    .ifPresent(known -> tally.narrow(known, taken));
        }
        Status status = solution.status();
        // A horizon is solved as finely as can be at the first try.
        double finer = solution.objective().horizon().isPresent() ? FINEST_TOLERANCE : solver.tolerance();
        while (tally.excess() > 1 && status.isComplete() && finer > FINEST_TOLERANCE) {
            finer = Math.max(FINEST_TOLERANCE, finer / Math.clamp(2 * tally.excess(), LEAST_GAIN, MOST_GAIN));
            Solver<String, String> again = solver.startFrom(solution).tolerance(finer);
            solution = optimal ? again.solve() : again.evaluate(solution.policy());
            status = solution.status();
            tally.narrow(solution, taken);
        }
        Answer judged = answer.with(tally.answer());
        if (filter == Filter.DEFAULT && threshold == null && taken.length > 1) {
            judged = judged.noting("the answer is the mean of " + Wording.count(taken.length, "state")
                    + "; filter(min, ...) and filter(max, ...) give the extremes");
        }
        if (solution.objective().target().isPresent() && judged.start().lower() == Double.POSITIVE_INFINITY) {
            judged = judged.noting(title + " is infinite because " + whoMayMiss(solution, optimal)
                    + " may miss the target, which counts as an infinite sum");
        }
        return tally.excess() <= 1 || !answer.status().isComplete() ? judged : unsettled(judged, status);
    }

    /**
     * The numbers of some starts or, if there are none, those of the filter's states.
     *
     * @throws ModelException if the value of a start is not the property's answer there
     */
    int[] taken(Mdp<String, String> mdp, List<String> starts) {
        int[] taken = starts.stream().mapToInt(mdp::indexOf).toArray();
        BitSet own = new BitSet();
        Arrays.stream(states).forEach(own::set);
        ModelException.require(
                !counts || Arrays.stream(taken).allMatch(own::get),
                "this property counts steps or rewards from the model's initial states, so it has no answer from another start."
                        + " Leave the start out, or make it initial in the model");
        return starts.isEmpty() ? states : taken;
    }

    private static String whoMayMiss(Solution<?, ?> solution, boolean optimal) {
        NumberedMdp mdp = solution.mdp().numbered();
        if (IntStream.range(0, mdp.states()).allMatch(state -> mdp.firstPair(state + 1) - mdp.firstPair(state) <= 1)) {
            return "the process";
        }
        if (!optimal) {
            return "the given policy";
        }
        return solution.objective().minimize() ? "every policy" : "some policy";
    }

    private Answer unsettled(Answer answer, Status last) {
        Estimate value = answer.start();
        if (threshold == null && value.bounds().contains(0) && !last.isCutShort()) {
            return answer.noting("the answer may be 0, so its tolerance is not relative to itself");
        }
        return answer.ending(last.isCutShort() ? last : Status.PRECISION_LIMIT, answer.notes())
                .noting(
                        threshold != null
                                ? "the threshold lies within the bounds, so they do not decide it"
                                : "the answer is too small for a tolerance that is relative to it");
    }
}
