package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A batch of rows, reused for the next batch. One row is current, to be written or read. Its cells are trimmed, and
 * those past the last are blank.
 */
final class Cells {
    /** A batch is full at about so many characters, or rows: worth handing to a thread, and still in the cache. */
    private static final int CHARACTERS = 1 << 17;

    private static final int ROWS = 1 << 12;

    char[] text = new char[256];
    int count;
    int line;

    /** The number of the current row's first cell, among all of the batch. */
    private int first;

    private int[] start = new int[17];

    /** By cell, the number that a binary format gave in place of text. */
    private @Nullable Number[] numbers = new Number[0];

    /** By cell, the plain number that it was found to spell, and its decimal places. */
    private double[] plain = new double[17];

    private byte[] places = new byte[17];

    private int rows;
    private final int[] firstOfRow = new int[ROWS + 1];
    private final int[] lineOfRow = new int[ROWS];

    /** Drops all rows. */
    void clear() {
        rows = 0;
        Arrays.fill(numbers, null);
    }

    /** Starts a row, in place of the current one unless that was kept. */
    void open(long lineNumber) {
        first = firstOfRow[rows];
        if (first < numbers.length) {
            Arrays.fill(numbers, first, Math.min(numbers.length, first + count), null);
        }
        count = 0;
        line = (int) Math.min(lineNumber, Integer.MAX_VALUE);
    }

    /** Keeps the current row, and says whether there is room for more. */
    boolean keep() {
        lineOfRow[rows++] = line;
        firstOfRow[rows] = first + count;
        return rows < ROWS && length() < CHARACTERS;
    }

    int rows() {
        return rows;
    }

    /** The length of the kept rows as delimited text. */
    int length() {
        return start[firstOfRow[rows]] + firstOfRow[rows];
    }

    /** Makes a kept row the current one. */
    void select(int row) {
        first = firstOfRow[row];
        count = firstOfRow[row + 1] - first;
        line = lineOfRow[row];
    }

    void add(String cell) {
        add(cell.toCharArray(), 0, cell.length());
    }

    void add(Number number) {
        add(text, 0, 0);
        numbers = numbers.length >= first + count ? numbers : Arrays.copyOf(numbers, start.length);
        numbers[first + count - 1] = number;
    }

    void add(char[] source, int from, int to) {
        while (from < to && isSpace(source[from])) {
            from++;
        }
        while (from < to && isSpace(source[to - 1])) {
            to--;
        }
        int cell = first + count++;
        if (cell + 1 == start.length) {
            start = Arrays.copyOf(start, 2 * cell + 1);
            plain = Arrays.copyOf(plain, start.length);
            places = Arrays.copyOf(places, start.length);
        }
        int end = start[cell] + to - from;
        if (end > text.length) {
            text = Arrays.copyOf(text, 2 * end);
        }
        System.arraycopy(source, from, text, start[cell], to - from);
        start[cell + 1] = end;
        places[cell] = -1;
    }

    /** Notes the number that a cell spells, unless that is NaN. */
    void setPlain(int cell, double value, int decimalPlaces) {
        plain[first + cell] = value;
        places[first + cell] = (byte) (Double.isNaN(value) ? -1 : decimalPlaces);
    }

    /** The decimal places of a cell that has its number noted, or -1. */
    int places(int cell) {
        return places[first + cell];
    }

    double plain(int cell) {
        return plain[first + cell];
    }

    int from(int cell) {
        return start[first + Math.min(cell, count)];
    }

    int to(int cell) {
        return from(cell + 1);
    }

    @Nullable
    Number number(int cell) {
        return first + cell < numbers.length && cell < count ? numbers[first + cell] : null;
    }

    boolean isBlank(int cell) {
        return from(cell) == to(cell) && number(cell) == null;
    }

    /** Whether a cell has just this text. */
    boolean spells(int cell, char[] expected) {
        return Arrays.equals(text, from(cell), to(cell), expected, 0, expected.length) && number(cell) == null;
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
        Number number = number(cell);
        if (number == null) {
            return new String(text, from(cell), to(cell) - from(cell));
        }
        return number instanceof Double real ? Numerals.format(real) : number.toString();
    }

    List<String> all() {
        return IntStream.range(0, count).mapToObj(this::get).toList();
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || c == '\u00A0';
    }
}
