package dev.howard.language.jani;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/**
 * A JSON value that knows where it stands.
 *
 * @param value a map or a list of nodes, text, a truth, a {@link Long}, a {@link Double}, or null
 */
record Node(@Nullable Object value, Place place) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Expr.MAX_DEPTH)
                    .build())
            .build();

    static Node parse(String text, String source) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            try {
                placeOf(parser, source).require(parser.nextToken() != null, "the file is empty");
                Node root = read(parser, source);
                boolean ends = parser.nextToken() == null;
                placeOf(parser, source).require(ends, "there is more after the end of the JSON; remove it");
                return root;
            } catch (StreamConstraintsException e) {
                throw Expr.tooLarge(placeOf(parser, source));
            } catch (JacksonException e) {
                throw placeOf(parser, source).fault("this is not valid JSON: " + e.getOriginalMessage());
            }
        }
    }

    private static Place placeOf(JsonParser parser, String source) {
        TokenStreamLocation at = parser.currentTokenLocation();
        return new Place(source, Math.max(1, at.getLineNr()), Math.max(1, at.getColumnNr()));
    }

    private static Node read(JsonParser parser, String source) {
        Place place = placeOf(parser, source);
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, Node> members = new HashMap<>(4);
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    members.put(name, read(parser, source));
                }
                yield new Node(members, place);
            }
            case START_ARRAY -> {
                List<Node> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, source));
                }
                yield new Node(items, place);
            }
            case VALUE_NUMBER_INT -> new Node(parser.getLongValue(), place);
            case VALUE_NUMBER_FLOAT -> new Node(parser.getDoubleValue(), place);
            case VALUE_TRUE, VALUE_FALSE -> new Node(parser.getBooleanValue(), place);
            case VALUE_STRING -> new Node(parser.getString(), place);
            default -> new Node(/* value= */ null, place);
        };
    }

    boolean has(String name) {
        return value instanceof Map<?, ?> members && members.containsKey(name);
    }

    Node get(String name) {
        if (value instanceof Map<?, ?> members && members.get(name) instanceof Node member) {
            return member;
        }
        throw place.fault("expected an object with the member \"" + name + "\"");
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw place.fault("expected text in quotes");
    }

    String text(String name) {
        return get(name).text();
    }

    /** The member {@code op}, or nothing. */
    String operator() {
        return has("op") ? text("op") : "";
    }

    boolean flag(String name) {
        if (!has(name)) {
            return false;
        }
        if (get(name).value instanceof Boolean flag) {
            return flag;
        }
        throw get(name).place.fault("expected true or false");
    }

    /** None if the member is left out. */
    @SuppressWarnings("unchecked") // Lists hold nodes.
    List<Node> items(String name) {
        if (!has(name)) {
            return List.of();
        }
        if (get(name).value instanceof List<?> items) {
            return (List<Node>) items;
        }
        throw get(name).place.fault("expected an array");
    }
}
