package dev.howard.report;

import dev.howard.io.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Data as it stands in the page's script element. */
final class Script {
    static final int MAX_NAME_LENGTH = 80;

    private Script() {}

    /** Only a {@code <} can end a script element, and JSON has one only inside a string, where it can be escaped. */
    static String json(Object value) {
        StringWriter text = new StringWriter();
        try {
            Json.write(value, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().replace("<", "\\u003c");
    }

    static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    static String clip(String name) {
        return clip(name, MAX_NAME_LENGTH);
    }

    /** Long names differ at the end as often as at the beginning, so it cuts the middle. */
    static String clip(String name, int most) {
        return name.codePointCount(0, name.length()) <= most
                ? name
                : name.substring(0, name.offsetByCodePoints(0, most / 2)) + "…"
                        + name.substring(name.offsetByCodePoints(name.length(), 1 - most / 2));
    }
}
