package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.base.JoinedName;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Variables;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongConsumer;

/** The rows of a file under its header, which may have a title and blank rows above it. */
final class Table implements Closeable {
    static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");

    /** The batch whose current row is the table's. */
    Cells cells = new Cells();

    final Header header;

    /** What messages call a row. */
    final String unit;

    private final RowSource rows;
    private final Marks marks;
    private final Numerals numerals = new Numerals();
    private final JoinedName joined = new JoinedName();
    private final boolean[] percent;
    private final int headerLine;
    private final long bytes;
    private int places;
    private long linesSeen;
    private long rowsSeen;
    private long lengthSeen;
    private LongConsumer sizeListener = rows -> {};
    private char[] lastFlag = {};
    private boolean lastFlagValue;

    /** One way to split a file into cells. */
    private record Way(String name, Input.Reading<RowSource> rows) {}

    private record Found(Way way, HeaderSearch.Found header) {}

    /** What to do with an open table. It may be called a second time, with the table opened anew. */
    @FunctionalInterface
    interface Use<T> {
        T apply(Table table) throws IOException;
    }

    private Table(Found found, String unit, long bytes) throws IOException {
        this.bytes = bytes;
        this.rows = found.way.rows.read();
        this.unit = unit;
        header = found.header.header();
        headerLine = found.header.line();
        marks = new Marks(unit.equals("line") && found.way.name.equals(";"));
        percent = new boolean[header.titles().size()];
        for (int k = 0; k < percent.length; k++) {
            percent[k] = title(k).contains("%");
        }
    }

    /** Rows from somewhere below a heading, with so many lines before them. */
    static Table excerpt(Heading heading, RowSource rows, long linesBefore) throws IOException {
        HeaderSearch.Found header = new HeaderSearch.Found(new Header(heading.titles()), heading.line());
        Table table = new Table(new Found(new Way(heading.separator(), () -> rows), header), heading.unit(), 0);
        table.linesSeen = linesBefore;
        return table;
    }

    /** Reads the table that has certain columns. */
    static <T> T read(Path file, ReadOptions options, List<Column> needed, Use<T> use) throws IOException {
        try {
            return read(file, options, needed, use, false);
        } catch (CsvRows.Malformed e) {
            // Spaces round quotes need a slower parser, and a cell of many lines may not be cut in two.
            return read(file, options, needed, use, true);
        }
    }

    private static <T> T read(Path file, ReadOptions options, List<Column> needed, Use<T> use, boolean padded)
            throws IOException {
        String extension = Input.extension(file);
        List<Way> ways = ways(file, options, padded);
        HeaderSearch search = new HeaderSearch(needed);
        List<Found> found = new ArrayList<>();
        for (Way way : ways) {
            if (found.isEmpty() || extension.equals("xlsx")) {
                try (RowSource rows = way.rows.read()) {
                    search.in(rows).ifPresent(header -> found.add(new Found(way, header)));
                }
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
        try (Table table = new Table(found.get(0), unit, Files.size(file))) {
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
                SEPARATORS.stream()
                        .map(separator -> new Way(
                                separator,
                                () -> split(Input.text(file, options.encoding()), separator.charAt(0), padded)))
                        .toList();
        };
    }

    private static RowSource split(Reader text, char separator, boolean padded) {
        return padded ? new CsvRows(text, separator, true) : new CsvChunks(text, separator);
    }

    /** Asks to be told about how many rows there are, better and better as the file is read. */
    void whenSized(LongConsumer listener) {
        sizeListener = listener;
    }

    /** A little too many costs less than too few, which has the whole model copied. */
    private void estimateSize() {
        rowsSeen += cells.rows();
        lengthSeen += cells.length();
        if (lengthSeen > 0) {
            long judged = (long) (1.02 * (double) rowsSeen * (double) bytes / (double) lengthSeen);
            sizeListener.accept(rows.statedRows().orElse(judged));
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

    /** Does something with each row, and notes the bad cells. */
    void forEachRow(Faults faults, Runnable action) throws IOException {
        forEachRow(faults, action, new int[0], new int[0]);
    }

    /** The same, and faster for being told which columns hold whole names, and which numbers. */
    void forEachRow(Faults faults, Runnable action, int[] names, int[] numbers) throws IOException {
        int[] plain = Arrays.stream(numbers)
                .filter(column -> column >= 0 && !percent[column])
                .toArray();
        try (ReadAhead<Cells> batches = new ReadAhead<>(Cells::new, new Batches(rows, names, plain))) {
            for (Cells batch = batches.next(); batch != null; batch = batches.next()) {
                cells = batch;
                estimateSize();
                for (int row = 0; row < batch.rows(); row++) {
                    use(row, faults, action);
                }
                linesSeen += batch.lines;
            }
        }
        marks.check();
    }

    private void use(int row, Faults faults, Runnable action) {
        cells.select(row, linesSeen);
        try {
            if (cells.line > headerLine) {
                requireNoMoreCells();
                action.run();
            }
        } catch (BadCell e) {
            faults.add(() -> place() + describeRow() + ": " + e.getMessage());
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
        if (parts.length == 1) {
            return cells.hasKey(parts[0]) ? cells.numberIn(names, parts[0]) : names.add(name(parts));
        }
        joined.clear();
        for (int part : parts) {
            requireFilled(part);
            if (cells.isBinary(part)) {
                joined.add(cells.get(part));
            } else {
                joined.add(cells.text, cells.from(part), cells.to(part));
            }
        }
        return joined.numberIn(names);
    }

    double real(int column) {
        places = cells.places(column);
        if (cells.isBinary(column)) {
            return percent[column] ? cells.number(column) / 100 : cells.number(column);
        }
        return places >= 0 && marks.isSettled(places) ? cells.number(column) : parseReal(column);
    }

    private double parseReal(int column) {
        requireFilled(column);
        try {
            marks.normalise(cells, column, unit);
            if (places >= 0) {
                return cells.number(column);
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
