package dev.howard.io.data;

import dev.howard.analyze.Doubt;
import dev.howard.analyze.Starts;
import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Objective;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** An answer in a few words. */
public final class Summary {

    private Summary() {}

    /** The start if there is one, the objective, the model's size, the status, the bound, the rounds and the time. */
    public static Map<String, String> of(Answer answer) {
        Solution<String, String> solution = answer.solution();
        double bound = bound(solution);
        Map<String, String> facts = new LinkedHashMap<>();
        List<String> starts = answer.starts().isEmpty() ? Starts.marked(solution.mdp()) : answer.starts();
        // To mark every state alike is to name no start.
        if (answer.property().isPresent()) {
            facts.put("property", answer.property().get().title());
            facts.put("answer", describe(answer.property().get()));
        } else if (!answer.starts().isEmpty()
                || !(starts.isEmpty() || starts.equals(solution.mdp().states()))) {
            long distinct = starts.stream().distinct().count();
            facts.put(
                    "start",
                    describe(answer.start())
                            + (distinct == 1
                                    ? ", in '" + starts.get(0) + "'"
                                    : ", the mean of " + Wording.count(distinct, "state")));
        }
        if (!solution.constraints().isEmpty() || answer.doubt().isPresent()) {
            facts.putIfAbsent("start", describe(answer.start()) + ", the mean of all states");
        }
        answer.doubt().ifPresent(doubt -> facts.put("95% range", describe(doubt)));
        facts.put("objective", describe(solution.objective(), solution.mdp().form()));
        solution.constraints().forEach(each -> facts.put(each.limit().toString(), describe(each)));
        facts.put(
                "model",
                Wording.count(solution.entries().size(), "state") + ", "
                        + (solution.mdp().isStored()
                                ? Wording.count(solution.mdp().pairCount(), "state-action pair")
                                : "solved in blocks"));
        facts.put("status", describe(answer.status()));
        facts.put(
                "bound",
                Double.isFinite(bound) ? "every value is within " + Wording.roundedUp(bound) : "none proven yet");
        facts.put("rounds", Integer.toString(solution.rounds().size()));
        if (!answer.seconds().isEmpty()) {
            facts.put(
                    "time",
                    answer.seconds().entrySet().stream()
                            .map(stage -> Wording.roundedUp(stage.getValue()) + " s to " + stage.getKey())
                            .collect(Collectors.joining(", ")));
        }
        return facts;
    }

    /** The farthest that a value is from one of its bounds. */
    public static double bound(Solution<?, ?> solution) {
        double bound = 0;
        double[] value = solution.values();
        double[] lower = solution.lowerBounds();
        double[] upper = solution.upperBounds();
        for (int state = 0; state < value.length; state++) {
            if (lower[state] != upper[state]) {
                bound = Math.max(bound, Math.max(upper[state] - value[state], value[state] - lower[state]));
            }
        }
        return bound;
    }

    /** Words that differ whenever the objectives do. */
    public static String describe(Objective objective) {
        return describe(objective, objective.nature() == Objective.Nature.BEST ? Form.INTERVALS : Form.PLAIN);
    }

    /** The same, as it is meant for a model of some form. */
    public static String describe(Objective objective, Form form) {
        String unit = form.isTimed() ? " for each unit of time" : "";
        String amount = objective.minimize() ? "cost" : "reward";
        String target = objective.target().map(name -> "'" + name + "'").orElse("");
        String what = switch (objective.criterion()) {
            case DISCOUNTED -> amount + ", discounted by " + discount(objective) + unit;
            case TOTAL ->
                form == Form.DISCOUNTS
                        ? amount + ", with each outcome's own discount"
                        : "total " + amount + (target.isEmpty() ? "" : " until " + target);
            case REACH ->
                "chance of reaching " + target
                        + objective
                                .avoid()
                                .map(name -> " before '" + name + "'")
                                .orElse("");
            case AVERAGE -> "long-run " + amount + (form.isTimed() ? unit : " a step");
        };
        return (objective.minimize() ? "lowest " : "highest ")
                + what
                + (objective.horizon().isPresent()
                        ? ", over " + Wording.count(objective.horizon().getAsInt(), "step")
                        : "")
                + (objective.isSoft() ? ", with soft choices at temperature " + objective.temperature() : "")
                + (form == Form.INTERVALS ? ", in the " + Wording.name(objective.nature()) + " case" : "");
    }

    /** What the policy has of a limit's rewards, and the limit's price. */
    public static String describe(Solution.Constraint constraint) {
        String value = "the policy has " + Wording.rounded(constraint.value(), RoundingMode.HALF_EVEN);
        return Double.isNaN(constraint.price())
                ? value
                : constraint.price() == 0
                        ? value + "; more room would gain nothing"
                        : value + "; more room is worth " + Wording.rounded(constraint.price(), RoundingMode.HALF_EVEN)
                                + " a unit";
    }

    /** The value, after what it says of a threshold. */
    public static String describe(PropertyAnswer property) {
        return switch (property.truth()) {
                    case NOT_ASKED -> "";
                    case HOLDS -> "true, at ";
                    case FAILS -> "false, at ";
                    case UNDECIDED -> "undecided, at ";
                }
                + describe(property.value());
    }

    /** The range that a model's counts leave, and the pairs that cause most of it. */
    public static String describe(Doubt<String, String> doubt) {
        String causes = doubt.causes().stream()
                .limit(3)
                .map(cause -> Math.round(100 * cause.share()) + "% from '" + cause.action() + "' in '" + cause.state()
                        + "', seen " + Wording.count((long) cause.count(), "time"))
                .collect(Collectors.joining("; "));
        return "the counts leave the start between " + Wording.rounded(doubt.lower(), RoundingMode.FLOOR) + " and "
                + Wording.rounded(doubt.upper(), RoundingMode.CEILING) + (causes.isEmpty() ? "" : " (" + causes + ")");
    }

    private static String discount(Objective objective) {
        return objective.hasShortDiscount()
                ? Double.toString(objective.discount())
                : objective.exactDiscount().toString();
    }

    /** Such as "optimal" or "stopped (time limit)". */
    public static String describe(Status status) {
        String words = status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return status.isComplete() ? words : "stopped (" + words + ")";
    }

    /** The note on a part, such as "the bias", that a stop has cost. */
    public static String leftOut(String part, Status why) {
        return "left out, since the work " + describe(why) + ": " + part;
    }

    /** Such as "51.9 (from 51.89999 to 51.90001)"; the bounds alone if there is no value. */
    public static String describe(Estimate estimate) {
        String bounds = "from " + Wording.rounded(estimate.lower(), RoundingMode.FLOOR) + " to "
                + Wording.rounded(estimate.upper(), RoundingMode.CEILING);
        if (Double.isNaN(estimate.value())) {
            return bounds;
        }
        String value = Wording.rounded(estimate.value(), RoundingMode.HALF_EVEN);
        return estimate.lower() == estimate.upper() ? value : value + " (" + bounds + ")";
    }
}
