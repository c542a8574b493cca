package dev.howard.io.data;

import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.solve.Estimate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Question}.
 *
 * @param title its name, or else its text
 * @param value with a threshold, that of the state which decides
 * @param truth what the bounds say of the threshold
 */
public record PropertyAnswer(String title, Estimate value, Truth truth) {
    /** Whether a threshold is met. */
    public enum Truth {
        /** The property has none. */
        NOT_ASKED,
        /** It is proven to be met. */
        HOLDS,
        /** It is proven to be missed. */
        FAILS,
        /** It lies within the bounds. */
        UNDECIDED
    }

    /** Null unless a threshold was decided. */
    public @Nullable Boolean holds() {
        return switch (truth) {
            case HOLDS -> Boolean.TRUE;
            case FAILS -> Boolean.FALSE;
            case NOT_ASKED, UNDECIDED -> null;
        };
    }

    /** A table with a row for each of some answers, all of which have a property. */
    public static Findings table(List<Answer> answers, Map<String, Double> seconds, List<String> notes) {
        Function<Answer, PropertyAnswer> property = answer -> answer.property().orElseThrow();
        Sheet sheet = new Columns<Answer>()
                .text("property", answer -> property.apply(answer).title)
                .real("value", answer -> answer.start().value())
                .real("lower", answer -> answer.start().lower())
                .real("upper", answer -> answer.start().upper())
                .flag("holds", answer -> property.apply(answer).holds())
                .text("status", answer -> Wording.name(answer.status()))
                .of(answers::forEach);
        Status status = answers.stream()
                .map(Answer::status)
                .filter(each -> !each.isComplete())
                .findFirst()
                .orElse(Status.OPTIMAL);
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", Wording.name(status));
        fields.put("seconds", seconds);
        fields.put("notes", notes);
        return new Findings(
                Map.of("status", Summary.describe(status)), fields, notes, status, Map.of("properties", sheet), sheet);
    }
}
