package dev.howard.report;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Starts;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Summary;
import dev.howard.io.text.Wording;
import dev.howard.model.ModelException;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Stopped;
import java.util.List;

/**
 * A comparison, as the page tells it.
 *
 * @param name of the policy that is compared with the best
 */
record Rival(String name, Comparison<String, String> comparison) {
    /** What it loses from the start, and what to change first. */
    String headline(Answer answer) {
        List<String> starts =
                answer.starts().isEmpty() ? Starts.of(comparison.current().mdp()) : answer.starts();
        long distinct = starts.stream().distinct().count();
        String from = distinct == 1
                ? "From '" + starts.getFirst() + "'"
                : "In the mean over " + Wording.count(distinct, "starting state");
        String subject = from + ", the policy '" + name + "' ";
        Solution.Bounds loss = comparison.lossBounds();
        if (comparison.status().isCutShort()) {
            return subject + "loses " + Summary.describe(new Estimate(Double.NaN, loss.lower(), loss.upper()))
                    + " against the best.";
        }
        if (loss.lower() <= 0) {
            return subject + "is as good as the best, within the tolerance.";
        }
        return subject + "loses " + Wording.brief(comparison.loss()) + " against the best: it is worth "
                + Wording.brief(Starts.value(comparison.current(), starts).value()) + ", and the best "
                + Wording.brief(Starts.value(comparison.optimum(), starts).value()) + "." + firstChange();
    }

    private String firstChange() {
        try {
            return comparison.changes(1).stream()
                    .map(change -> " Change this first: in '" + change.state() + "', take '" + change.to() + "'"
                            + (change.from() == null ? "" : " in place of '" + change.from() + "'") + ".")
                    .findFirst()
                    .orElse("");
        } catch (ModelException | Stopped _) {
            // The notes say why the changes are missing.
            return "";
        }
    }
}
