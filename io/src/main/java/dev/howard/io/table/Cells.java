package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a table, reused for the next. Cells are trimmed, and those past the last are blank. */
final class Cells {
    char[] text = new char[256];
    int count;
    int line;
    private int[] start = new int[17];

    /** By cell, the number that a binary format gave in place of text. */
    private @Nullable Number[] numbers = new Number[16];

    void clear(long lineNumber) {
        count = 0;
        line = (int) Math.min(lineNumber, Integer.MAX_VALUE);
    }

    void add(String cell) {
        add(cell.toCharArray(), 0, cell.length());
    }

    void add(Number number) {
        add(text, 0, 0);
        numbers[count - 1] = number;
    }

    void add(char[] source, int from, int to) {
        while (from < to && isSpace(source[from])) {
            from++;
        }
        while (from < to && isSpace(source[to - 1])) {
            to--;
        }
        if (count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * count);
            start = Arrays.copyOf(start, 2 * count + 1);
        }
        int end = start[count] + to - from;
        if (end > text.length) {
            text = Arrays.copyOf(text, 2 * end);
        }
        System.arraycopy(source, from, text, start[count], to - from);
        numbers[count] = null;
        start[++count] = end;
    }

    int from(int cell) {
        return start[Math.min(cell, count)];
    }

    int to(int cell) {
        return from(cell + 1);
    }

    @Nullable
    Number number(int cell) {
        return cell < count ? numbers[cell] : null;
    }

    boolean isBlank(int cell) {
        return from(cell) == to(cell) && number(cell) == null;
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
