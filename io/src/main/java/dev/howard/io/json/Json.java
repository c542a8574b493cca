package dev.howard.io.json;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads and writes JSON as streams, and small parts of it as maps, lists, strings, numbers and booleans. */
public final class Json {
    private static final int MAX_NESTING = 100;

    /** Python writes Infinity and NaN bare. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private Json() {}

    /** An array whose items are made as it is written. */
    @FunctionalInterface
    public interface Items {
        void forEach(Consumer<Object> sink);
    }

    /** Reads a file's one value. The parser stands on its first token. */
    static <T> T read(Path file, Charset encoding, Function<JsonParser, T> reading) throws IOException {
        return read(Input.text(file, encoding), reading);
    }

    private static <T> T read(Reader text, Function<JsonParser, T> reading) throws IOException {
        try (text;
                JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            try {
                require(parser.nextToken() != null, parser, "the file is empty");
                T result = reading.apply(parser);
                require(parser.nextToken() == null, parser, "there is more after the end of the JSON; remove it");
                return result;
            } catch (JacksonIOException e) {
                throw e.getCause();
            } catch (JacksonException e) {
                throw new ModelException(place(parser) + "this is not valid JSON: " + e.getOriginalMessage(), e);
            }
        }
    }

    /** A whole file, which should be small. */
    public static Object tree(Path file) throws IOException {
        return tree(Input.bytes(file));
    }

    /** The same, from a stream, which it closes. */
    public static Object tree(InputStream in) throws IOException {
        return read(Input.text(in, StandardCharsets.UTF_8), parser -> Objects.requireNonNullElse(tree(parser), ""));
    }

    /** A value that is known to be valid, from UTF-8. */
    public static @Nullable Object tree(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            return tree(parser);
        }
    }

    /** The value on whose first token the parser stands. */
    static @Nullable Object tree(JsonParser parser) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                members.put(name, tree(parser));
            }
            return members;
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(tree(parser));
            }
            return items;
        }
        if (parser.currentToken().isNumeric()) {
            return parser.getNumberValue();
        }
        if (parser.currentToken().isBoolean()) {
            return parser.getBooleanValue();
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getString();
    }

    static void require(boolean condition, JsonParser parser, String problem) {
        if (!condition) {
            throw fault(parser, problem);
        }
    }

    static ModelException fault(JsonParser parser, String problem) {
        return new ModelException(place(parser) + problem);
    }

    private static String place(JsonParser parser) {
        return "line " + parser.currentLocation().getLineNr() + ", column "
                + parser.currentLocation().getColumnNr() + ": ";
    }

    /** Writes a value and a line break. A stream is written as an array, and an infinity as text. */
    public static void write(Object value, Writer out) throws IOException {
        try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            write(value, generator);
            generator.writeRaw('\n');
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
        out.flush();
    }

    @SuppressWarnings("IfChainToSwitch") // A switch on types is linked at its first use, which slows every short run.
    private static void write(@Nullable Object value, JsonGenerator out) {
        if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            members.forEach((name, member) -> write(member, out.writeName(name.toString())));
            out.writeEndObject();
        } else if (value instanceof Items items) {
            out.writeStartArray();
            items.forEach(item -> write(item, out));
            out.writeEndArray();
        } else if (value instanceof Stream<?> items) {
            write((Items) items::forEach, out);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof List<?> items) {
            write(items.stream(), out);
        } else if (value instanceof Double number) {
            if (Double.isFinite(number)) {
                out.writeNumber(number);
            } else {
                out.writeString(Numerals.format(number));
            }
        } else if (value instanceof Number number) {
            out.writeNumber(number.longValue());
        } else if (value == null) {
            out.writeNull();
        } else {
            out.writeString(value.toString());
        }
    }
}
