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
 * A batch of rows that are not blank, reused for the next batch. One row is current, to be written or read. Its cells are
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

    private int[] start = new int[17];

    /** By cell, the kind of its note, and the note: the bits of its number, or the key of its name. */
    private short[] kind = new short[17];

    private long[] note = new long[17];

    private int rows;
    private int[] firstOfRow = new int[17];
    private int[] lineOfRow = new int[17];

    /** Drops all rows. */
    void clear() {
        Arrays.fill(kind, NOTHING);
        rows = unsplit = 0;
        lines = 0;
    }

    /** Starts a row, in place of the current one unless that was kept. */
    void open(long lineNumber) {
        first = firstOfRow[rows];
        count = 0;
        line = (int) Math.min(lineNumber, Integer.MAX_VALUE);
    }

    /** Keeps the current row, unless it is blank. */
    void keep() {
        if (start[first] == start[first + count] && isBlankFrom(0)) {
            return;
        }
        if (rows + 1 == firstOfRow.length) {
            firstOfRow = Arrays.copyOf(firstOfRow, 2 * rows);
            lineOfRow = Arrays.copyOf(lineOfRow, 2 * rows);
        }
        lineOfRow[rows++] = line;
        firstOfRow[rows] = first + count;
    }

    boolean isFull() {
        return rows >= ROWS_PER_BATCH || length() >= CHARACTERS_PER_BATCH;
    }

    int rows() {
        return rows;
    }

    /** The length of the kept rows as delimited text. */
    int length() {
        return start[firstOfRow[rows]] + firstOfRow[rows];
    }

    /** Makes a kept row the current one, given the {@link #lines} of the batches before. */
    void select(int row, long linesBefore) {
        first = firstOfRow[row];
        count = firstOfRow[row + 1] - first;
        line = (int) Math.min(linesBefore + lineOfRow[row], Integer.MAX_VALUE);
    }

    void add(String cell) {
        int from = start[first + count];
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
        int end = start[first + count] + MAX_NUMBER_LENGTH;
        makeRoom(0, end);
        int from = end;
        long rest = number;
        do {
            text[--from] = (char) ('0' + rest % 10);
            rest /= 10;
        } while (rest > 0);
        addTrimmed(text, from, end);
    }

    /** Adds what is left of a buffer as UTF-8. No string is made for ASCII. */
    void add(ByteBuffer utf8) {
        int from = start[first + count];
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
        add(text, 0, 0);
        kind[first + count - 1] = (short) (DOUBLE - (type - TransitionSink.EXACT));
        note[first + count - 1] = Double.doubleToRawLongBits(number);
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
        int end = start[cell] + to - from;
        if (cell + 1 == start.length || end > text.length) {
            makeRoom(cell + 2, end);
        }
        System.arraycopy(source, from, text, start[cell], to - from);
        start[cell + 1] = end;
    }

    private void makeRoom(int cells, int characters) {
        if (cells > start.length) {
            start = Arrays.copyOf(start, 2 * cells);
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
            if (cell < firstOfRow[row + 1] && start[cell] < start[cell + 1] && kind[cell] > MISSING) {
                kind[cell] = KEY;
                note[cell] = TextIndex.key(text, start[cell], start[cell + 1]);
            }
        }
    }

    /** Notes the plain numbers that the texts in a column spell. */
    void noteNumbers(int column, Numerals numerals) {
        for (int row = 0; row < rows; row++) {
            int cell = firstOfRow[row] + column;
            if (cell < firstOfRow[row + 1]) {
                double value = numerals.plain(text, start[cell], start[cell + 1]);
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
        return names.add((int) note[first + cell], text, start[first + cell], start[first + cell + 1]);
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
        return start[first + Math.min(cell, count)];
    }

    int to(int cell) {
        return from(cell + 1);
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
            default -> new String(text, from(cell), to(cell) - from(cell));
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
