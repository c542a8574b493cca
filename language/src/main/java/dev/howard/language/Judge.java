package dev.howard.language;

import dev.howard.io.data.Answer;
import dev.howard.analyze.Certainty;
import dev.howard.solve.Estimate;
import dev.howard.language.program.Property.Filter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import dev.howard.language.program.Property;
import dev.howard.io.data.Question;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.method.Status;
import dev.howard.io.text.Wording;

/**
 * Makes a property's answer of the values of states.
 *
 * @param states the numbers of those that its filter takes
 * @param last by state, what it is worth at the horizon; null for 0
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Judge(Property property, boolean complement, int[] states, double @Nullable [] last, List<String> names) implements Question {
    private static final double FINEST_TOLERANCE = 1e-14;

    /** Each further solve is at least so much finer, and at most that much. */
    private static final double LEAST_GAIN = 10;

    private static final double MOST_GAIN = 1e4;

    @Override
    public String title() {
        return property.title();
    }

    @Override
    public Solver<String, String> prepare(Solver<String, String> solver) {
        double[] values = last;
        return values == null ? solver : solver.finalValues(state -> values[names.indexOf(state)]);
    }

    @Override
    public Answer judge(Answer answer, Solver<String, String> solver, boolean optimal) {
        Solution<String, String> solution = answer.solution();
        int[] taken = answer.starts().isEmpty() ? states : answer.starts().stream().mapToInt(solution.mdp()::indexOf).toArray();
        Reading reading = new Reading(property, complement, taken.length, solver.tolerance());
        reading.narrow(solution, taken);
        if (reading.excess() > 1) {
            (optimal ? Certainty.ofOptimum(solution.mdp(), solution.objective()) : Certainty.ofPolicy(solution)).ifPresent(known -> reading.narrow(known, taken));
        }
        Status status = solution.status();
        // A horizon is solved as finely as can be at the first try.
        double finer = solution.objective().horizon().isPresent() ? FINEST_TOLERANCE : solver.tolerance();
        while (reading.excess() > 1 && status.isComplete() && finer > FINEST_TOLERANCE) {
            finer = Math.max(FINEST_TOLERANCE, finer / Math.clamp(2 * reading.excess(), LEAST_GAIN, MOST_GAIN));
            Solver<String, String> again = solver.startFrom(solution).tolerance(finer);
            solution = optimal ? again.solve() : again.evaluate(solution.policy());
            status = solution.status();
            reading.narrow(solution, taken);
        }
        Answer judged = answer.with(reading.answer());
        if (property.filter() == Filter.DEFAULT && property.threshold() == null && taken.length > 1) {
            judged = judged.noting("the answer is the mean of " + Wording.count(taken.length, "state") + "; filter(min, ...) and filter(max, ...) give the extremes");
        }
        return reading.excess() <= 1 || !answer.status().isComplete() ? judged : unsettled(judged, status);
    }

    private Answer unsettled(Answer answer, Status last) {
        Estimate value = answer.start();
        if (property.threshold() == null && value.bounds().contains(0) && !last.isCutShort()) {
            return answer.noting("the answer may be 0, so its tolerance is not relative to itself");
        }
        return answer.ending(last.isCutShort() ? last : Status.PRECISION_LIMIT, answer.notes())
                .noting(property.threshold() != null ? "the threshold lies within the bounds, so they do not decide it" : "the answer is too small for a tolerance that is relative to it");
    }
}
