package dev.howard.io.data;

import dev.howard.analyze.Doubt;
import dev.howard.io.text.Wording;
import dev.howard.method.Round;
import dev.howard.model.Form;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution.Constraint;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What answers have in common, under the names and in the types that programs read. */
final class Fields {
    private Fields() {}

    /** The status, the criterion, the seconds, the rounds, the notes and the start. */
    static Map<String, Object> of(Answer answer) {
        List<Map<String, Object>> rounds = new ArrayList<>();
        for (Round round : answer.solution().rounds()) {
            rounds.add(of(round));
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", Wording.name(answer.status()));
        fields.put(
                "criterion",
                Wording.name(
                        answer.solution().mdp().form() == Form.DISCOUNTS
                                ? Criterion.DISCOUNTED
                                : answer.solution().objective().criterion()));
        fields.put("seconds", answer.seconds());
        fields.put("rounds", rounds);
        fields.put("notes", answer.notes());
        Map<String, @Nullable Object> start = of(answer.start());
        answer.doubt().ifPresent(doubt -> start.put("range", of(doubt)));
        answer.property().ifPresent(property -> {
            fields.put("property", property.title());
            if (property.truth() != PropertyAnswer.Truth.NOT_ASKED) {
                start.put("holds", property.holds());
            }
        });
        fields.put("start", start);
        if (!answer.solution().constraints().isEmpty()) {
            fields.put(
                    "constraints",
                    answer.solution().constraints().stream().map(Fields::of).toList());
        }
        return fields;
    }

    /** Puts the value under a name, if it is known, and its bounds beside it. */
    static void putFlat(Map<String, Object> fields, String name, Estimate estimate) {
        if (!Double.isNaN(estimate.value())) {
            fields.put(name, estimate.value());
        }
        fields.put(name + "_lower", estimate.lower());
        fields.put(name + "_upper", estimate.upper());
    }

    /** The value is null if there is none. */
    static Map<String, @Nullable Object> of(Estimate estimate) {
        Map<String, @Nullable Object> item = new LinkedHashMap<>();
        item.put("value", Double.isNaN(estimate.value()) ? null : estimate.value());
        item.put("lower", estimate.lower());
        item.put("upper", estimate.upper());
        return item;
    }

    private static Map<String, @Nullable Object> of(Constraint constraint) {
        Map<String, @Nullable Object> item = new LinkedHashMap<>();
        item.put("name", constraint.limit().name());
        item.put("relation", constraint.limit().isCeiling() ? "<=" : ">=");
        item.put("limit", constraint.limit().bound());
        item.putAll(of(new Estimate(
                constraint.value(),
                constraint.bounds().lower(),
                constraint.bounds().upper())));
        item.put("price", Double.isNaN(constraint.price()) ? null : constraint.price());
        return item;
    }

    private static Map<String, Object> of(Doubt<String, String> doubt) {
        Map<String, Object> range = new LinkedHashMap<>();
        range.put("lower", doubt.lower());
        range.put("upper", doubt.upper());
        range.put("causes", doubt.causes().stream().map(Fields::of).toList());
        return range;
    }

    private static Map<String, Object> of(Doubt.Cause<String, String> cause) {
        Map<String, Object> item = new LinkedHashMap<>();
        item.put("state", cause.state());
        item.put("action", cause.action());
        item.put("count", (long) cause.count());
        item.put("share", cause.share());
        return item;
    }

    private static Map<String, Object> of(Round round) {
        Map<String, Object> item = new LinkedHashMap<>();
        item.put("changed", round.changed());
        item.put("sweeps", round.sweeps());
        item.put("residual", round.residual());
        item.put("bound", round.bound());
        return item;
    }
}
