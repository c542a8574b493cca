package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.store.TransitionSink;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A batch of rows that are not blank, reused for the next batch. It is written by rows, or as a grid by columns. One row is current. Its cells are
 * trimmed, and those past the last are blank.
 */
final class Cells {
    /** A batch is full at about so many characters, or rows: worth handing to a thread, and still in the cache. */
    private static final int CHARACTERS_PER_BATCH = 1 << 17;

    private static final int ROWS_PER_BATCH = 1 << 12;
    private static final int MAX_NUMBER_LENGTH = 19;

    // What is noted of a cell. Above these come the plain numbers: 1 more for each decimal place.
    private static final short HALF = -8;
    private static final short FLOAT = -7;
    private static final short DOUBLE = -6;
    private static final short FAULTY = -5;
    private static final short MISSING = -4;
    private static final short PERCENT = -3;
    private static final short QUOTED = -2;
    private static final short KEY = -1;
    private static final short NOTHING = 0;
    private static final short PLAIN = 1;

    char[] text = new char[256];

    /** How much of the text is yet to be split into cells. */
    int unsplit;

    /** How many lines the batch spans, if its rows count their lines from its start; otherwise 0. */
    long lines;

    int count;
    int line;

    /** The number of the current row's first cell, among all of the batch. */
    private int first;

    // By cell, where its text starts and ends. A small whole number in a column of names has none, but only its key.
    private int[] start = new int[16];
    private int[] end = new int[16];

    /** How much of the text the cells take. */
    private int used;

    /** By cell, the kind of its note, and the note: the bits of its number, or the key of its name. */
    private short[] kind = new short[16];

    private long[] note = new long[16];

    private int rows;
    private int[] firstOfRow = new int[16];
    private int[] endOfRow = new int[16];
    private int[] lineOfRow = new int[16];

    // How many cells, and how much of the text, the kept rows take.
    private int keptCells;
    private int keptText;

    /** The number of columns, if it is filled a column at a time. */
    private int width;

    /** Drops all rows. */
    void clear() {
        Arrays.fill(kind, NOTHING);
        rows = unsplit = used = keptCells = keptText = 0;
        lines = 0;
    }

    /** Starts a row, in place of the current one unless that was kept. */
    void open(long lineNumber) {
        first = keptCells;
        used = keptText;
        count = 0;
        line = (int) Math.min(lineNumber, Integer.MAX_VALUE);
    }

    /** Keeps the current row, unless it is blank. */
    void keep() {
        if (isBlankFrom(0)) {
            return;
        }
        if (rows == firstOfRow.length) {
            firstOfRow = Arrays.copyOf(firstOfRow, 2 * rows);
            endOfRow = Arrays.copyOf(endOfRow, 2 * rows);
            lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
        }
        firstOfRow[rows] = first;
        endOfRow[rows] = keptCells = first + count;
        lineOfRow[rows++] = line;
        keptText = used;
    }

    /** Makes an empty batch a grid, whose cells may be added in any order, each after {@link #moveTo}. */
    void openGrid(int height, int columns) {
        width = columns;
        makeRoom(height * columns, 0);
    }

    void moveTo(int row, int column) {
        first = row * width;
        count = column;
    }

    /** Keeps the rows of a full grid, but the blank ones. */
    void keepGrid(int height, long firstLine) {
        for (int row = 0; row < height; row++) {
            moveTo(row, width);
            line = (int) Math.min(firstLine + row, Integer.MAX_VALUE);
            keep();
        }
    }

    /** In a grid, adds what the cell above has. They share their text, so it must have no decimal comma to be changed. */
    void addAsAbove() {
        int cell = first + count++;
        start[cell] = start[cell - width];
        end[cell] = end[cell - width];
        kind[cell] = kind[cell - width];
        note[cell] = note[cell - width];
    }

    /** Adds a whole number to a column of names. A small one is its own key, and needs no text. */
    void addName(long number) {
        if (TextIndex.isKey(number)) {
            addWithoutText(KEY, number);
        } else {
            add(number);
        }
    }

    boolean isFull() {
        return rows >= ROWS_PER_BATCH || length() >= CHARACTERS_PER_BATCH;
    }

    int rows() {
        return rows;
    }

    /** The length of the kept rows as delimited text. */
    int length() {
        return keptText + keptCells;
    }

    /** Makes a kept row the current one, given the {@link #lines} of the batches before. */
    void select(int row, long linesBefore) {
        first = firstOfRow[row];
        count = endOfRow[row] - first;
        line = (int) Math.min(linesBefore + lineOfRow[row], Integer.MAX_VALUE);
    }

    void add(String cell) {
        int from = used;
        makeRoom(0, from + cell.length());
        cell.getChars(0, cell.length(), text, from);
        add(text, from, from + cell.length());
    }

    /** Adds a whole number as its digits. No string is made for one that is not negative. */
    void add(long number) {
        if (number < 0) {
            add(Long.toString(number));
            return;
        }
        int to = used + MAX_NUMBER_LENGTH;
        makeRoom(0, to);
        int from = to;
        long rest = number;
        do {
            text[--from] = (char) ('0' + rest % 10);
            rest /= 10;
        } while (rest > 0);
        addTrimmed(text, from, to);
    }

    /** Adds what is left of a buffer as UTF-8. No string is made for ASCII. */
    void add(ByteBuffer utf8) {
        int from = used;
        int length = utf8.remaining();
        makeRoom(0, from + length);
        int signs = 0;
        for (int k = 0; k < length; k++) {
            byte letter = utf8.get(utf8.position() + k);
            text[from + k] = (char) letter;
            signs |= letter;
        }
        if (signs >= 0) {
            add(text, from, from + length);
        } else {
            add(StandardCharsets.UTF_8.decode(utf8).toString());
        }
    }

    /**
     * Adds a number that a binary format gave in place of text.
     *
     * @param type {@link TransitionSink#EXACT} for a double, or {@link TransitionSink#SINGLE} or {@link TransitionSink#HALF}
     */
    void add(double number, int type) {
        if (Double.isNaN(number)) {
            add("NaN");
            markMissing();
            return;
        }
        addWithoutText((short) (DOUBLE - (type - TransitionSink.EXACT)), Double.doubleToRawLongBits(number));
    }

    private void addWithoutText(short ofKind, long itsNote) {
        int cell = first + count++;
        if (cell == start.length) {
            makeRoom(cell + 1, 0);
        }
        start[cell] = end[cell] = 0;
        kind[cell] = ofKind;
        note[cell] = itsNote;
    }

    /** Adds a cell whose content cannot be known. Its text is what a message says of it, should it be read. */
    void addFaulty(String problem) {
        add(problem);
        kind[first + count - 1] = FAULTY;
    }

    /** Says that the last cell's text, such as NA, is a tool's word for a missing value. */
    void markMissing() {
        kind[first + count - 1] = MISSING;
    }

    /** Says that the last cell is shown in percent, though its text is the number itself. */
    void markPercent() {
        kind[first + count - 1] = PERCENT;
    }

    /** Says that the last cell stood in quotes. This is forgotten once its key or number is noted. */
    void markQuoted() {
        kind[first + count - 1] = isBlank(count - 1) ? NOTHING : QUOTED;
    }

    void add(char[] source, int from, int to) {
        while (from < to && isSpace(source[from])) {
            from++;
        }
        while (from < to && isSpace(source[to - 1])) {
            to--;
        }
        addTrimmed(source, from, to);
    }

    void addTrimmed(char[] source, int from, int to) {
        int cell = first + count++;
        int after = used + to - from;
        if (cell == start.length || after > text.length) {
            makeRoom(cell + 1, after);
        }
        System.arraycopy(source, from, text, used, to - from);
        start[cell] = used;
        end[cell] = used = after;
    }

    private void makeRoom(int cells, int characters) {
        if (cells > start.length) {
            start = Arrays.copyOf(start, 2 * cells);
            end = Arrays.copyOf(end, start.length);
            kind = Arrays.copyOf(kind, start.length);
            note = Arrays.copyOf(note, start.length);
        }
        if (characters > text.length) {
            text = Arrays.copyOf(text, 2 * characters);
        }
    }

    /** Notes the {@link TextIndex#key} of each text in a column. */
    void noteKeys(int column) {
        for (int row = 0; row < rows; row++) {
            int cell = firstOfRow[row] + column;
            if (cell < endOfRow[row] && start[cell] < end[cell] && kind[cell] > MISSING) {
                kind[cell] = KEY;
                note[cell] = TextIndex.key(text, start[cell], end[cell]);
            }
        }
    }

    /** Notes the plain numbers that the texts in a column spell. */
    void noteNumbers(int column, Numerals numerals) {
        for (int row = 0; row < rows; row++) {
            int cell = firstOfRow[row] + column;
            if (cell < endOfRow[row] && start[cell] < end[cell]) {
                double value = numerals.plain(text, start[cell], end[cell]);
                if (!Double.isNaN(value)) {
                    kind[cell] = (short) (PLAIN + numerals.places());
                    note[cell] = Double.doubleToRawLongBits(value);
                }
            }
        }
    }

    boolean isFaulty(int cell) {
        return kind(cell) == FAULTY;
    }

    boolean isMissing(int cell) {
        return kind(cell) == MISSING;
    }

    boolean isPercent(int cell) {
        return kind(cell) == PERCENT;
    }

    boolean isQuoted(int cell) {
        return kind(cell) == QUOTED;
    }

    boolean hasKey(int cell) {
        return kind(cell) == KEY;
    }

    /** The number of the name in a cell that has its key noted. */
    int numberIn(TextIndex names, int cell) {
        int key = (int) note[first + cell];
        return key >= 0 ? names.addKey(key) : names.add(key, text, start[first + cell], end[first + cell]);
    }

    /** Whether a binary format gave a number in place of text. */
    boolean isBinary(int cell) {
        return kind(cell) <= DOUBLE;
    }

    /** The decimal places of a cell's plain or binary number; negative if it has none. */
    int places(int cell) {
        return isBinary(cell) ? TransitionSink.EXACT + (DOUBLE - kind(cell)) : kind(cell) - PLAIN;
    }

    /** The number of a cell that has {@link #places}. */
    double number(int cell) {
        return Double.longBitsToDouble(note[first + cell]);
    }

    int from(int cell) {
        return cell < count ? start[first + cell] : 0;
    }

    int to(int cell) {
        return cell < count ? end[first + cell] : 0;
    }

    boolean isBlank(int cell) {
        return kind(cell) == NOTHING && from(cell) == to(cell);
    }

    /** Whether a cell has just this text. */
    boolean spells(int cell, char[] expected) {
        return Arrays.equals(text, from(cell), to(cell), expected, 0, expected.length) && !isBinary(cell);
    }

    /** Whether this cell and all after it are blank. */
    boolean isBlankFrom(int cell) {
        for (int k = cell; k < count; k++) {
            if (!isBlank(k)) {
                return false;
            }
        }
        return true;
    }

    String get(int cell) {
        return switch (kind(cell)) {
            case DOUBLE -> Numerals.format(number(cell));
            case FLOAT, HALF -> Numerals.format(Double.parseDouble(Float.toString((float) number(cell))));
            default ->
                hasKey(cell) && note[first + cell] >= 0
                        ? Long.toString(note[first + cell])
                        : new String(text, from(cell), to(cell) - from(cell));
        };
    }

    List<String> all() {
        return IntStream.range(0, count).mapToObj(this::get).toList();
    }

    private short kind(int cell) {
        return cell < count ? kind[first + cell] : NOTHING;
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || c == '\u00A0';
    }
}
