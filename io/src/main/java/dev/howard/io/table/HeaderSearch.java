package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks for the header of a table, and remembers the row that came nearest. */
final class HeaderSearch {
    /** The header must be among so many rows that are not blank. */
    private static final int MAX_ROWS_SEARCHED = 50;

    private final List<Column> needed;
    private List<Column> missing;
    private List<String> nearest = List.of();
    private CsvRows.@Nullable Malformed malformed;

    record HeaderMatch(Header header, int line) {}

    HeaderSearch(List<Column> needed) {
        this.needed = needed;
        this.missing = needed;
    }

    /** The first row that has the needed columns. */
    Optional<HeaderMatch> in(RowSource rows) throws IOException {
        return in(rows, this::fits);
    }

    /** The first row that passes a test. */
    Optional<HeaderMatch> in(RowSource rows, Predicate<Header> test) throws IOException {
        try (ReadAhead<Cells> batches = new ReadAhead<>(Cells::new, rows)) {
            long lines = 0;
            int left = MAX_ROWS_SEARCHED;
            for (Cells batch = batches.next(); batch != null; batch = left > 0 ? batches.next() : null) {
                for (int row = 0; row < batch.rows() && left > 0; row++, left--) {
                    batch.select(row, lines);
                    if (test.test(new Header(batch.all()))) {
                        int line = batch.line;
                        return Optional.of(new HeaderMatch(complete(batch, row, rows.isText()), line));
                    }
                }
                lines += batch.lines;
            }
        } catch (CsvRows.Malformed e) {
            malformed = missing.size() == needed.size() ? e : malformed;
        }
        return Optional.empty();
    }

    /** The header in a row, with titles for the columns that have none but are in use below it. */
    private static Header complete(Cells batch, int row, boolean text) {
        List<String> titles = new ArrayList<>(batch.all());
        boolean quoted = IntStream.range(0, batch.count).allMatch(k -> batch.isBlank(k) || batch.isQuoted(k));
        if (text && hasRowNames(batch, row + 1, titles.size(), quoted)) {
            titles.add(0, Header.ROW_NAMES);
        }
        for (int below = row + 1; below < batch.rows(); below++) {
            batch.select(below, 0);
            // In text, a cell too many is rather a separator inside a cell.
            while (!text && titles.size() < batch.count) {
                titles.add("");
            }
            for (int k = 0; k < titles.size(); k++) {
                if (titles.get(k).isEmpty() && !batch.isBlank(k)) {
                    titles.set(k, Header.untitled(k));
                }
            }
        }
        return new Header(titles, quoted);
    }

    /** R's write.table gives each row a name, in quotes or as an ascending number, and that column no title. */
    private static boolean hasRowNames(Cells batch, int from, int titles, boolean quoted) {
        boolean lastIsUsed = false;
        int before = 0;
        for (int row = from; row < batch.rows(); row++) {
            batch.select(row, 0);
            if (batch.count != titles + 1 || !(quoted ? batch.isQuoted(0) : Numerals.index(batch.get(0)) > before)) {
                return false;
            }
            before = Numerals.index(batch.get(0));
            lastIsUsed |= !batch.isBlank(titles);
        }
        return lastIsUsed && (quoted || batch.rows() - from > 1);
    }

    private boolean fits(Header header) {
        // Titles of UTF-16 that was read as single bytes would pass, since only their letters count.
        if (header.titles().stream().anyMatch(title -> title.contains("\0"))) {
            nearest = nearest.isEmpty() ? header.titles() : nearest;
            return false;
        }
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
        return new NotFound((nearest.isEmpty()
                        ? "the file is empty"
                        : "there is no column " + titles(missing) + " in " + Numerals.quote(seen))
                + "; the header needs " + titles(needed)
                + (seen.contains("\0") ? ". The text looks like UTF-16: try --encoding UTF-16LE" : "")
                + (missing.contains(Column.PROBABILITY)
                                && !missing.contains(Column.STATE)
                                && !missing.contains(Column.ACTION)
                        ? ". For a log of observations, use howard fit"
                        : ""));
    }

    /** No row is a header. */
    static final class NotFound extends ModelException {
        private static final long serialVersionUID = 1L;

        NotFound(String message) {
            super(message);
        }
    }

    private static String titles(List<Column> columns) {
        return columns.stream().map(Column::title).collect(Collectors.joining(", "));
    }
}
