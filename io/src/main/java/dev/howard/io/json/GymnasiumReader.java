package dev.howard.io.json;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads Gymnasium's table {@code P[state][action]} of outcomes, with objects or arrays at both levels. */
public final class GymnasiumReader {
    private static final String SHAPE =
            "Gymnasium's table lists [probability, next_state, reward, terminated] by state and action; save it with json.dump(env.unwrapped.P, file, default=lambda x: x.item())";

    /** A probability of more characters was not rounded so that a sum could show it. */
    private static final int MAX_ROUNDED_LENGTH = 16;

    private final TextIndex states = new TextIndex();
    private final TextIndex actions = new TextIndex();
    private final IndexedBuilder<String, String> builder =
            new IndexedBuilder<>(states.list(), actions.list(), new Faults());
    private final JsonParser parser;
    private final Numerals numerals = new Numerals();

    private GymnasiumReader(JsonParser parser) {
        this.parser = parser;
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        IndexedBuilder<String, String> builder =
                Json.read(file, options.encoding(), parser -> new GymnasiumReader(parser).table(options));
        return Model.of(builder.buildInOrderOfChoices(options.exits()), options.costs())
                .noting(builder.sums().notes());
    }

    private IndexedBuilder<String, String> table(ReadOptions options) {
        builder.costs(options.costs());
        builder.sums(new RoundedSums(options.normalize()));
        members(name -> {
            int state = states.add(name);
            if (members(action -> choice(state, actions.add(action))) == 0) {
                builder.terminal(state);
            }
        });
        return builder;
    }

    private void choice(int state, int action) {
        builder.at(parser.currentLocation().getLineNr());
        builder.choice(state, action);
        Json.require(parser.isExpectedStartArrayToken(), parser, SHAPE);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Json.require(parser.isExpectedStartArrayToken(), parser, SHAPE);
            double probability = number();
            int places = parser.getStringLength() > MAX_ROUNDED_LENGTH ? TransitionSink.EXACT : places();
            JsonToken token = parser.nextToken();
            Json.require(token.isNumeric() || token == JsonToken.VALUE_STRING, parser, SHAPE);
            int next = states.add(
                    token == JsonToken.VALUE_NUMBER_FLOAT
                            ? Numerals.format(parser.getDoubleValue())
                            : parser.getString());
            double reward = number();
            Json.require(parser.nextToken().isScalarValue(), parser, SHAPE);
            boolean ends =
                    parser.getString().equals("true") || parser.getString().equals("1");
            Json.require(
                    ends
                            || parser.getString().equals("false")
                            || parser.getString().equals("0"),
                    parser,
                    SHAPE);
            Json.require(parser.nextToken() == JsonToken.END_ARRAY, parser, SHAPE);
            builder.outcome(next, probability, reward, ends, places);
        }
    }

    private double number() {
        Json.require(parser.nextToken().isNumeric(), parser, SHAPE);
        double value = parser.getDoubleValue();
        return value != 0 && Double.isFinite(value) ? value : parse();
    }

    private int places() {
        parse();
        return numerals.places();
    }

    /** Unlike the parser, this knows the decimal places, and refuses what is out of a double's range. */
    private double parse() {
        int from = parser.getStringOffset();
        try {
            return numerals.parse(parser.getStringCharacters(), from, from + parser.getStringLength());
        } catch (NumberFormatException e) {
            throw Json.fault(
                    parser,
                    e instanceof Numerals.Underflow
                            ? String.valueOf(e.getMessage())
                            : Numerals.quote(parser.getString()) + " is too large for a double");
        }
    }

    /** Visits the members of an object by name, or of an array by number, and returns how many there were. */
    private int members(Consumer<String> visitor) {
        Json.require(parser.currentToken().isStructStart(), parser, SHAPE);
        int count = 0;
        for (; !parser.nextToken().isStructEnd(); count++) {
            boolean named = parser.currentToken() == JsonToken.PROPERTY_NAME;
            String name = named ? parser.currentName() : Integer.toString(count);
            if (named) {
                parser.nextToken();
            }
            visitor.accept(name);
        }
        return count;
    }
}
