package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.model.Transitions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a file under its header, which may have a title and blank rows above it. */
final class Table implements Closeable {
    /** The header must be among so many rows. */
    private static final int SEARCHED = 50;

    /** The batch whose current row is the table's. */
    Cells cells = new Cells();

    final Header header;

    /** What messages call a row. */
    final String unit;

    private final RowSource rows;
    private final Marks marks;
    private final Numerals numerals = new Numerals();
    private final boolean[] percent;
    private final long bytes;
    private int places;
    private int nextRow;
    private long rowsSeen;
    private long lengthSeen;
    private @Nullable LongConsumer sizeListener;
    private char[] lastFlag = {};
    private boolean lastFlagValue;

    /** One way to split a file into cells. */
    private record Way(String name, Input.Reading<RowSource> rows) {}

    private record Found(Way way, int rowsAbove) {}

    /** What to do with an open table. It may be called a second time, with the table opened anew. */
    @FunctionalInterface
    interface Use<T> {
        T apply(Table table) throws IOException;
    }

    private Table(Way way, int rowsAbove, String unit, long bytes) throws IOException {
        this.bytes = bytes;
        this.rows = way.rows.read();
        this.unit = unit;
        for (int row = 0; row <= rowsAbove; row++) {
            rows.next(cells);
        }
        header = new Header(cells.all());
        marks = new Marks(unit.equals("line") && way.name.equals(";"));
        percent = new boolean[cells.count];
        for (int k = 0; k < percent.length; k++) {
            percent[k] = cells.get(k).contains("%");
        }
    }

    /** Reads the table that has certain columns. */
    static <T> T read(Path file, ReadOptions options, List<Column> needed, Use<T> use) throws IOException {
        try {
            return read(file, options, needed, use, false);
        } catch (CsvRows.Malformed e) {
            // Spaces round quotes need a parser that is several times slower.
            return read(file, options, needed, use, true);
        }
    }

    private static <T> T read(Path file, ReadOptions options, List<Column> needed, Use<T> use, boolean padded)
            throws IOException {
        String extension = Input.extension(file);
        List<Way> ways = ways(file, options, padded);
        Search search = new Search(needed);
        List<Found> found = new ArrayList<>();
        for (Way way : ways) {
            if (found.isEmpty() || extension.equals("xlsx")) {
                search.in(way).ifPresent(rowsAbove -> found.add(new Found(way, rowsAbove)));
            }
        }
        if (found.isEmpty()) {
            throw search.failure();
        }
        if (found.size() > 1) {
            throw new ModelException(
                    "the sheets " + found.stream().map(each -> each.way.name).toList()
                            + " could each be meant; choose one with --sheet NAME");
        }
        String unit = extension.equals("xlsx") || extension.equals("parquet") ? "row" : "line";
        try (Table table = new Table(found.get(0).way, found.get(0).rowsAbove, unit, Files.size(file))) {
            return use.apply(table);
        }
    }

    private static List<Way> ways(Path file, ReadOptions options, boolean padded) throws IOException {
        return switch (Input.extension(file)) {
            case "parquet" -> List.of(new Way("", () -> new Parquet(file)));
            case "xlsx" -> {
                List<String> sheets = Excel.sheets(file);
                if (options.sheet().isPresent()
                        && !sheets.contains(options.sheet().get())) {
                    throw new ModelException(
                            "there is no sheet '" + options.sheet().get() + "'; there are " + sheets);
                }
                yield options.sheet().map(List::of).orElse(sheets).stream()
                        .map(name -> new Way(name, () -> new Excel(file, name)))
                        .toList();
            }
            default ->
                Stream.of(",", ";", "\t", "|")
                        .map(separator -> new Way(
                                separator,
                                () -> new CsvRows(Input.text(file, options.encoding()), separator.charAt(0), padded)))
                        .toList();
        };
    }

    /** Looks for the header, and remembers the row that came nearest. */
    private static final class Search {
        private final List<Column> needed;
        private List<Column> missing;
        private List<String> nearest = List.of();
        private CsvRows.@Nullable Malformed malformed;

        Search(List<Column> needed) {
            this.needed = needed;
            this.missing = needed;
        }

        OptionalInt in(Way way) throws IOException {
            Cells cells = new Cells();
            try (RowSource rows = way.rows.read()) {
                for (int row = 0; row < SEARCHED && rows.next(cells); row++) {
                    Header header = new Header(cells.all());
                    List<Column> absent = needed.stream()
                            .filter(column -> !header.has(column))
                            .toList();
                    if (absent.isEmpty()) {
                        return OptionalInt.of(row);
                    }
                    if (absent.size() < missing.size() || nearest.isEmpty()) {
                        missing = absent;
                        nearest = header.titles();
                    }
                }
            } catch (CsvRows.Malformed e) {
                malformed = missing.size() == needed.size() ? e : malformed;
            }
            return OptionalInt.empty();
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
                    + (missing.equals(List.of(Column.PROBABILITY))
                            ? ". For a log of observations, use howard fit"
                            : ""));
        }

        private static String titles(List<Column> columns) {
            return columns.stream().map(Column::title).collect(Collectors.joining(", "));
        }
    }

    /** Asks to be told about how many rows there are, once enough of the file has been read to judge by. */
    void whenSized(LongConsumer listener) {
        sizeListener = listener;
    }

    /** Moves to the next row that is not blank. */
    private boolean next(ReadAhead<Cells> batches) throws IOException {
        while (nextRow == cells.rows()) {
            Cells batch = batches.next();
            if (batch == null) {
                marks.check();
                return false;
            }
            cells = batch;
            nextRow = 0;
            estimateSize();
        }
        cells.select(nextRow++);
        return true;
    }

    /** A little too many costs less than too few, which has the whole model copied. */
    private void estimateSize() {
        rowsSeen += cells.rows();
        lengthSeen += cells.length();
        if (sizeListener != null && lengthSeen > bytes / 24) {
            sizeListener.accept((long) (1.02 * (double) rowsSeen * (double) bytes / (double) lengthSeen));
            sizeListener = null;
        }
    }

    /** Where the current row is. */
    String place() {
        return unit + " " + cells.line;
    }

    /** A fault of the current row, which the caller puts in its place. */
    static final class BadCell extends ModelException {
        private static final long serialVersionUID = 1L;

        BadCell(String message) {
            super(message);
        }
    }

    /** Does something with each row, and notes the bad cells. Columns said to be numeric are read faster. */
    void forEachRow(Faults faults, Runnable action, int... numericColumns) throws IOException {
        int[] plain = Arrays.stream(numericColumns)
                .filter(column -> column >= 0 && !percent[column])
                .toArray();
        try (ReadAhead<Cells> batches = new ReadAhead<>(Cells::new, new Batches(rows, plain))) {
            while (next(batches)) {
                try {
                    requireNoMoreCells();
                    action.run();
                } catch (BadCell e) {
                    faults.add(() -> place() + describeRow() + ": " + e.getMessage());
                }
            }
        }
    }

    private void requireNoMoreCells() {
        if (!cells.isBlankFrom(percent.length)) {
            throw new BadCell(
                    "there are more cells than columns; put quotes round a cell that holds the separator, such as a decimal comma");
        }
    }

    private String describeRow() {
        int action = header.find(Column.ACTION);
        return ", state " + Numerals.quote(join(header.parts(Column.STATE)))
                + (action < 0 ? "" : ", action " + Numerals.quote(cells.get(action)));
    }

    private String join(int[] parts) {
        return Variables.join(Arrays.stream(parts).mapToObj(cells::get).toList());
    }

    /** The name in some columns. */
    String name(int[] parts) {
        for (int part : parts) {
            requireFilled(part);
        }
        return join(parts);
    }

    /** The number of the name in some columns. */
    int number(int[] parts, TextIndex names) {
        int first = parts[0];
        if (parts.length == 1 && cells.from(first) < cells.to(first)) {
            return names.add(cells.text, cells.from(first), cells.to(first));
        }
        return names.add(name(parts));
    }

    double real(int column) {
        Number given = cells.number(column);
        if (given != null) {
            places = Transitions.EXACT;
            return percent[column] ? given.doubleValue() / 100 : given.doubleValue();
        }
        requireFilled(column);
        try {
            marks.normalise(cells, column, unit);
            places = cells.places(column);
            if (places >= 0) {
                return cells.plain(column);
            }
            double value = percent[column] && !cells.get(column).endsWith("%")
                    ? numerals.parse(cells.get(column) + "%")
                    : numerals.parse(cells.text, cells.from(column), cells.to(column));
            places = numerals.places();
            return value;
        } catch (NumberFormatException e) {
            throw new BadCell("the " + title(column) + " " + Numerals.quote(cells.get(column))
                    + (cells.get(column).startsWith("=")
                            ? " is a formula with no saved value; open the file in a spreadsheet and save it"
                            : " is not a number; write it like 0.25, 1/4 or 25%, with no unit or thousands separator"));
        }
    }

    /** The decimal places of the number last read. */
    int places() {
        return places;
    }

    /** A blank cell, or no column, is false. */
    boolean flag(int column) {
        if (column < 0 || cells.isBlank(column)) {
            return false;
        }
        if (!cells.spells(column, lastFlag)) {
            lastFlagValue = parseFlag(column);
            lastFlag = cells.get(column).toCharArray();
        }
        return lastFlagValue;
    }

    private boolean parseFlag(int column) {
        return switch (cells.get(column).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1", "1.0" -> true;
            case "false", "f", "no", "n", "0", "0.0" -> false;
            default ->
                throw new BadCell("the " + title(column) + " " + Numerals.quote(cells.get(column))
                        + " is neither true nor false; write one of those, yes or no, or 1 or 0");
        };
    }

    private void requireFilled(int column) {
        if (cells.isBlank(column)) {
            throw new BadCell("the " + title(column) + " is empty; fill it in");
        }
    }

    private String title(int column) {
        return header.titles().get(column);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
