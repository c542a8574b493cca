package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for the header of a table, and remembers the row that came nearest. */
final class HeaderSearch {
    /** The header must be among so many rows that are not blank. */
    private static final int SEARCHED = 50;

    private final List<Column> needed;
    private List<Column> missing;
    private List<String> nearest = List.of();
    private CsvRows.@Nullable Malformed malformed;

    record Found(Header header, int line) {}

    HeaderSearch(List<Column> needed) {
        this.needed = needed;
        this.missing = needed;
    }

    Optional<Found> in(RowSource rows) throws IOException {
        try (ReadAhead<Cells> batches = new ReadAhead<>(Cells::new, rows)) {
            long lines = 0;
            int left = SEARCHED;
            for (Cells batch = batches.next(); batch != null; batch = left > 0 ? batches.next() : null) {
                for (int row = 0; row < batch.rows() && left > 0; row++, left--) {
                    batch.select(row, lines);
                    Header header = new Header(batch.all());
                    if (fits(header)) {
                        return Optional.of(new Found(header, batch.line));
                    }
                }
                lines += batch.lines;
            }
        } catch (CsvRows.Malformed e) {
            malformed = missing.size() == needed.size() ? e : malformed;
        }
        return Optional.empty();
    }

    private boolean fits(Header header) {
        List<Column> absent =
                needed.stream().filter(column -> !header.has(column)).toList();
        if (!absent.isEmpty() && (absent.size() < missing.size() || nearest.isEmpty())) {
            missing = absent;
            nearest = header.titles();
        }
        return absent.isEmpty();
    }

    ModelException failure() {
        if (malformed != null && missing.size() == needed.size()) {
            return malformed;
        }
        String seen = String.join(", ", nearest);
        return new ModelException((nearest.isEmpty()
                        ? "the file is empty"
                        : "there is no column " + titles(missing) + " in " + Numerals.quote(seen))
                + "; the header needs " + titles(needed)
                + (seen.contains("\0") ? ". The text looks like UTF-16: try --encoding UTF-16LE" : "")
                + (missing.equals(List.of(Column.PROBABILITY)) ? ". For a log of observations, use howard fit" : ""));
    }

    private static String titles(List<Column> columns) {
        return columns.stream().map(Column::title).collect(Collectors.joining(", "));
    }
}
