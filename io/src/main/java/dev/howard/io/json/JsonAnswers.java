package dev.howard.io.json;

import dev.howard.io.base.Mixture;
import dev.howard.io.base.StateRow;
import dev.howard.io.data.Answer;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Answers as JSON. */
public final class JsonAnswers {
    private static final String SHAPE =
            "an answer is an object whose \"states\" list objects with a state, an action and a value";

    private JsonAnswers() {}

    public static void write(Answer answer, Writer out) throws IOException {
        Map<String, Object> whole = answer.fields();
        Json.Items states = sink -> answer.byState().items().forEach(sink::accept);
        whole.put("states", states);
        Json.write(whole, out);
    }

    public static List<StateRow> read(Path file, Charset encoding, StateRow.Wanted wanted) throws IOException {
        return Json.read(file, encoding, parser -> {
            List<StateRow> rows = new ArrayList<>();
            Json.require(parser.isExpectedStartObjectToken(), parser, SHAPE);
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("states")) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        rows.addAll(rows(parser, wanted));
                    }
                }
                parser.skipChildren();
            }
            Json.require(!rows.isEmpty(), parser, SHAPE);
            return rows;
        });
    }

    private static List<StateRow> rows(JsonParser parser, StateRow.Wanted wanted) {
        Map<?, ?> item = Json.tree(parser) instanceof Map<?, ?> members ? members : Map.of();
        Json.require(item.get("state") != null, parser, SHAPE);
        Object value = item.get("value");
        double number = value instanceof Number given
                ? given.doubleValue()
                : "inf".equals(value)
                        ? Double.POSITIVE_INFINITY
                        : "-inf".equals(value) ? Double.NEGATIVE_INFINITY : Double.NaN;
        Object action = item.get("action");
        StateRow row =
                new StateRow(String.valueOf(item.get("state")), action == null ? null : action.toString(), 1, number);
        if (wanted != StateRow.Wanted.ACTIONS
                || action != null
                || !(item.get(Mixture.COLUMN) instanceof Map<?, ?> given)) {
            return List.of(row);
        }
        Map<String, Double> shares = new LinkedHashMap<>();
        given.forEach((name, share) -> {
            Json.require(share instanceof Number, parser, "the share of action '" + name + "' is not a number");
            shares.put(name.toString(), ((Number) share).doubleValue());
        });
        return row.mixing(shares);
    }
}
