package dev.howard.io.table;

import dev.howard.io.base.FileSignatures;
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
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The rows of a file under its header, which may have a title and blank rows above it. */
final class Table implements Closeable {
    static final List<String> SEPARATORS = List.of(",", ";", "\t", "|", " ");

    /** The batch whose current row is the table's. */
    Cells cells = new Cells();

    final Header header;

    /** What messages call a row. */
    final String unit;

    /** What its user should know of how it was found. */
    final List<String> notes = new ArrayList<>();

    private final RowSource rows;
    private final DecimalMarks marks;
    private final Numerals numerals = new Numerals();
    private final JoinedName joined = new JoinedName();
    private final int percent;
    private final BitSet wanted = new BitSet();
    private final int headerLine;
    private final long bytes;
    private boolean titlesAreNames;
    private int places;
    private long linesSeen;
    private long rowsSeen;
    private long lengthSeen;
    private LongConsumer sizeListener = rows -> {};
    private char[] lastFlag = {};
    private boolean lastFlagValue;

    /** One way to split a file into cells. */
    private record Dialect(String name, Input.Reading<RowSource> rows) {}

    private record DialectMatch(Dialect way, HeaderSearch.HeaderMatch header) {}

    /** What to do with an open table. It may be called a second time, with the table opened anew. */
    @FunctionalInterface
    interface Use<T> {
        T apply(Table table) throws IOException;
    }

    /** Where a table comes from: a file, or columns in memory. */
    interface Source {
        /** Reads the table that has certain columns. */
        <T> T read(List<Column> needed, Use<T> use) throws IOException;
    }

    record InFile(Path file, ReadOptions options) implements Source {
        @Override
        public <T> T read(List<Column> needed, Use<T> use) throws IOException {
            return Table.read(file, options, needed, use);
        }
    }

    private Table(DialectMatch found, long bytes) throws IOException {
        this.bytes = bytes;
        rows = found.way.rows.read();
        unit = rows.isText() ? "line" : "row";
        header = found.header.header();
        headerLine = found.header.line();
        marks = new DecimalMarks(rows.isText() && found.way.name.equals(";"));
        percent = header.percentColumn();
        wanted.set(0, header.titles().size());
    }

    /** Rows from somewhere below a heading, with so many lines before them. */
    static Table excerpt(Heading heading, RowSource rows, long linesBefore) throws IOException {
        HeaderSearch.HeaderMatch header = new HeaderSearch.HeaderMatch(heading.header(), heading.line());
        Table table = new Table(new DialectMatch(new Dialect(heading.separator(), () -> rows), header), 0);
        table.linesSeen = linesBefore;
        return table;
    }

    /** The table under the first row of a sheet that passes a test. Its titles are names, and say nothing else. */
    static Optional<Table> in(Workbook workbook, String sheet, Predicate<Header> isHeader) throws IOException {
        Dialect way = new Dialect(sheet, () -> workbook.rows(sheet));
        try (RowSource rows = way.rows.read()) {
            Optional<HeaderSearch.HeaderMatch> header = new HeaderSearch(List.of()).in(rows, isHeader);
            if (header.isEmpty()) {
                return Optional.empty();
            }
            Table table = new Table(new DialectMatch(way, header.get()), 0);
            table.titlesAreNames = true;
            return Optional.of(table);
        }
    }

    /** Reads the table that has certain columns. */
    static <T> T read(Path file, ReadOptions options, List<Column> needed, Use<T> use) throws IOException {
        return FileSignatures.explaining(file, () -> {
            if (Workbook.isOne(file)) {
                return readSheet(file, options.sheet(), needed, use);
            }
            if (ParquetFolder.isParquet(file)) {
                return readCounted(() -> Parquet.read(file), needed, use);
            }
            try {
                return read(file, first(splittings(file, options.encoding(), false), needed), use);
            } catch (CsvRows.Malformed e) {
                // Spaces round quotes need a slower parser, and a cell of many lines may not be cut in two.
                return read(file, first(splittings(file, options.encoding(), true), needed), use);
            }
        });
    }

    /** Reads rows that say how many they are, and begin with their titles. */
    static <T> T readCounted(Input.Reading<RowSource> rows, List<Column> needed, Use<T> use) throws IOException {
        try (Table table = new Table(first(List.of(new Dialect("", rows)), needed), 0)) {
            return use.apply(table);
        }
    }

    private static <T> T read(Path file, DialectMatch found, Use<T> use) throws IOException {
        try (Table table = new Table(found, Files.size(file))) {
            return use.apply(table);
        }
    }

    private static <T> T readSheet(Path file, Optional<String> chosen, List<Column> needed, Use<T> use)
            throws IOException {
        try (Workbook workbook = Workbook.open(file)) {
            List<String> sheets = workbook.sheets();
            if (chosen.isPresent() && !sheets.contains(chosen.get())) {
                throw new ModelException("there is no sheet '" + chosen.get() + "'; there are " + sheets);
            }
            List<Dialect> ways = chosen.map(List::of).orElse(sheets).stream()
                    .map(name -> new Dialect(name, () -> workbook.rows(name)))
                    .toList();
            List<DialectMatch> found = search(ways, needed, ways.size());
            if (found.size() > 1) {
                throw new ModelException("the sheets "
                        + found.stream().map(each -> each.way.name).toList()
                        + " could each be meant; choose one with --sheet NAME");
            }
            return read(file, found.get(0), table -> {
                table.notes.addAll(workbook.notes());
                if (chosen.isEmpty()) {
                    table.notes.addAll(workbook.unread(List.of(found.get(0).way.name)));
                }
                return use.apply(table);
            });
        }
    }

    private static DialectMatch first(List<Dialect> ways, List<Column> needed) throws IOException {
        return search(ways, needed, 1).get(0);
    }

    /** From one up to so many ways that give a header. */
    private static List<DialectMatch> search(List<Dialect> ways, List<Column> needed, int most) throws IOException {
        HeaderSearch search = new HeaderSearch(needed);
        List<DialectMatch> found = new ArrayList<>();
        for (Dialect way : ways) {
            if (found.size() < most) {
                try (RowSource rows = way.rows.read()) {
                    search.in(rows).ifPresent(header -> found.add(new DialectMatch(way, header)));
                }
            }
        }
        if (found.isEmpty()) {
            throw search.failure();
        }
        return found;
    }

    private static List<Dialect> splittings(Path file, Charset encoding, boolean padded) {
        return SEPARATORS.stream()
                .map(separator -> new Dialect(separator, () -> {
                    Reader text = Input.text(file, encoding);
                    return padded
                            ? new CsvRows(text, separator.charAt(0), true)
                            : new CsvChunks(text, separator.charAt(0));
                }))
                .toList();
    }

    /** Promises to look at no other columns than these. */
    void lookOnlyAt(BitSet columns) {
        wanted.and(columns);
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
                .filter(column -> column >= 0 && column != percent)
                .toArray();
        rows.prepare(headerLine, wanted, names);
        try (ReadAhead<Cells> batches = new ReadAhead<>(Cells::new, new RowPreparation(rows, names, plain))) {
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
        if (!cells.isBlankFrom(header.titles().size())) {
            throw new BadCell(
                    "there are more cells than columns; put quotes round a cell that holds the separator, such as a decimal comma");
        }
    }

    private String describeRow() {
        if (titlesAreNames) {
            return "";
        }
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
            return column == percent ? hundredth(cells.number(column)) : cells.number(column);
        }
        return places >= 0 && marks.isSettled(places) ? cells.number(column) : parseReal(column);
    }

    /** A number that is not 0 stays so. */
    private static double hundredth(double number) {
        return number > 0 ? Math.max(number / 100, Double.MIN_VALUE) : number / 100;
    }

    private double parseReal(int column) {
        requireFilled(column);
        try {
            marks.normalise(cells, column, unit);
            if (places >= 0) {
                return cells.number(column);
            }
            double value = column == percent
                            && !cells.isPercent(column)
                            && !cells.get(column).endsWith("%")
                    ? numerals.parse(cells.get(column) + "%")
                    : numerals.parse(cells.text, cells.from(column), cells.to(column));
            places = numerals.places();
            return value;
        } catch (Numerals.Underflow e) {
            throw new BadCell("the " + title(column) + " " + e.getMessage());
        } catch (NumberFormatException e) {
            String text = cells.get(column);
            throw new BadCell(
                    "the " + title(column) + " " + Numerals.quote(text)
                            + (text.startsWith("=")
                                    ? " is a formula; write its value"
                                    : text.matches("\\d{4}-\\d\\d-\\d\\d.*")
                                            ? " is a date, which a spreadsheet may have made of a fraction; write it like 0.25"
                                            : " is not a number; write it like 0.25, 1/4 or 25%, with no unit or thousands separator"));
        }
    }

    /** The decimal places of the number last read. */
    int places() {
        return places;
    }

    /** Whether a cell is blank or holds a word for a missing value, or there is no such column. */
    boolean isAbsent(int column) {
        return column < 0 || cells.isBlank(column) || cells.isMissing(column);
    }

    /** A cell that {@linkplain #isAbsent is absent} is false. */
    boolean flag(int column) {
        if (isAbsent(column)) {
            return false;
        }
        if (!cells.spells(column, lastFlag)) {
            lastFlagValue = parseFlag(column);
            lastFlag = cells.get(column).toCharArray();
        }
        return lastFlagValue;
    }

    private boolean parseFlag(int column) {
        requireFilled(column);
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
        if (cells.isFaulty(column)) {
            throw new BadCell("the " + title(column) + " " + cells.get(column));
        }
    }

    String title(int column) {
        return header.titles().get(column);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
