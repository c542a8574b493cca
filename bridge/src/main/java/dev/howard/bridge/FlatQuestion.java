package dev.howard.bridge;

import dev.howard.io.data.Question;
import dev.howard.io.text.Wording;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A model's {@link Question}, as members of a {@link FlatModel}. */
final class FlatQuestion {
    static final String STATES = "question:states";
    static final String FINAL_VALUES = "question:final_values";

    private FlatQuestion() {}

    static void put(Question question, Map<String, Object> flat) {
        Map<String, Object> parts = new HashMap<>(Map.of(
                "title",
                question.title(),
                "filter",
                Wording.name(question.filter()),
                "complement",
                question.complement(),
                "counts",
                question.counts()));
        Question.Threshold threshold = question.threshold();
        if (threshold != null) {
            parts.putAll(Map.of(
                    "above",
                    threshold.above(),
                    "strict",
                    threshold.strict(),
                    "bound",
                    Double.toString(threshold.bound())));
        }
        flat.putAll(Map.of("question", parts, STATES, question.states(), FINAL_VALUES, question.finalValues()));
    }

    static Optional<Question> read(Request flat) {
        if (!flat.has("question")) {
            return Optional.empty();
        }
        Request parts = flat.part("question");
        return Optional.of(new Question(
                parts.text("title"),
                parts.constant("filter", Question.Filter.class),
                flat.ints(STATES),
                parts.has("bound")
                        ? new Question.Threshold(
                                parts.flag("above"), parts.flag("strict"), Double.parseDouble(parts.text("bound")))
                        : null,
                parts.flag("complement"),
                parts.flag("counts"),
                flat.doubles(FINAL_VALUES)));
    }
}
