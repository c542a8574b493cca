package dev.howard.report;

import com.samskivert.mustache.Mustache;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Summary;
import dev.howard.io.table.TextTable;
import dev.howard.method.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What every report has around its charts.
 *
 * @param headline empty for none
 * @param remarks the notes of the work
 */
record Page(
        String title,
        String headline,
        Status status,
        Map<String, ?> facts,
        List<String> remarks,
        Map<String, Sheet> tables) {
    private static final int MAX_BYTES = 4_800_000;
    private static final int MAX_BYTES_OF_TABLES = 2_500_000;

    /**
     * The page, with as many rows as there is room for.
     *
     * @param figures by their names in the template, which takes them as markup
     * @param drawing the scripts that draw them
     * @param omissions what they leave out
     */
    String html(Map<String, String> figures, List<String> drawing, List<String> omissions) {
        List<String> notes = new ArrayList<>(omissions);
        List<String> scripts = Stream.concat(Stream.of("dom.js", "tables.js"), drawing.stream())
                .map(Page::resource)
                .toList();
        int room = MAX_BYTES - Script.bytes(String.join("", figures.values())) - Script.bytes(String.join("", scripts));
        int share = Math.min(MAX_BYTES_OF_TABLES, room) / Math.max(1, tables.size());
        String listings = Script.json(tables.entrySet().stream()
                .map(table -> Listing.of(table.getKey(), table.getValue(), share, notes::add)));
        Map<String, Object> parts = new HashMap<>(figures);
        parts.put("title", title);
        parts.put("headline", headline);
        parts.put(
                "facts",
                facts.entrySet().stream()
                        .map(fact ->
                                Map.of("name", fact.getKey(), "text", TextTable.cell(fact.getValue(), fact.getKey())))
                        .toList());
        parts.put("warning", warning());
        parts.put("remarks", remarks);
        parts.put("hasNotes", !notes.isEmpty());
        parts.put("notes", notes);
        parts.put("style", resource("page.css"));
        parts.put("scripts", scripts);
        parts.put("tables", listings);
        return Mustache.compiler()
                .emptyStringIsFalse(true)
                .compile(resource("page.html"))
                .execute(parts);
    }

    private String warning() {
        return status.isComplete()
                ? ""
                : "The work " + Summary.describe(status)
                        + " before all was done. No policy here is proven to be the best, but the bounds hold.";
    }

    static String resource(String name) {
        try (InputStream in = Page.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
