package dev.howard.report;

import dev.howard.io.data.Sheet;
import dev.howard.io.table.TextTable;
import dev.howard.io.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** As many of a table's first rows as fit in some bytes. */
final class Listing {
    private final Sheet sheet;
    private final List<List<String>> rows = new ArrayList<>();
    private int room;
    private long count;
    private boolean clipped;

    private Listing(Sheet sheet, int room) {
        this.sheet = sheet;
        this.room = room;
    }

    static Map<String, Object> of(String title, Sheet sheet, int room, Consumer<String> notes) {
        Listing listing = new Listing(sheet, room);
        sheet.rows().forEach(listing::add);
        if (listing.rows.size() < listing.count) {
            notes.accept("The table of " + title + " holds, and searches, the first "
                    + Wording.count(listing.rows.size(), "row") + " of " + Wording.count(listing.count, "row")
                    + ". Save them all with -o FILE.csv.");
        }
        if (listing.clipped) {
            notes.accept("The table of " + title + " cuts names at " + Script.MAX_NAME_LENGTH + " characters.");
        }
        return Map.of(
                "title",
                title,
                "columns",
                sheet.columns().stream().map(Script::clip),
                "numeric",
                sheet.types().stream().map(Number.class::isAssignableFrom),
                "rows",
                listing.rows);
    }

    private void add(List<@Nullable Object> row) {
        count++;
        if (room > 0) {
            List<String> whole = IntStream.range(0, row.size())
                    .mapToObj(k -> TextTable.cell(row.get(k), sheet.columns().get(k)))
                    .toList();
            List<String> cells = whole.stream().map(Script::clip).toList();
            clipped |= !cells.equals(whole);
            room -= Script.bytes(Script.json(cells));
            rows.add(cells);
        }
    }
}
