package dev.howard.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects {@link Rows} one at a time: sorts each, adds up repeated columns and, if asked, stores equal rows once. */
public final class RowsBuilder {
    /** The most entries that a Java array holds. */
    public static final int MAX_ENTRIES = Integer.MAX_VALUE - 8;

    private static final int SHORT_ROW = 24;

    private int count;
    private int size;
    private int[] start;
    private int[] column;
    private double[] probability;
    private double @Nullable [] exit;
    private double openExit;

    /** Open addressing. A slot holds the high half of a row's hash, and its number plus 1. */
    private long[] table = new long[0];

    /** The sizes are hints. */
    public RowsBuilder(int rows, int entries) {
        start = new int[rows + 2];
        column = new int[entries];
        probability = new double[entries];
    }

    /** Adds a positive probability to the open row. */
    public void add(int state, double chance) {
        if (size == column.length) {
            column = Arrays.copyOf(column, grown(size));
            probability = Arrays.copyOf(probability, column.length);
        }
        column[size] = state;
        probability[size++] = chance;
    }

    /** Adds to the open row's probability of ending. */
    public void addExit(double chance) {
        openExit += chance;
    }

    /** Divides the open row, exit included. */
    public void divide(double total) {
        for (int k = start[count]; k < size; k++) {
            probability[k] /= total;
        }
        openExit /= total;
    }

    /** Forgets the open row. */
    public void discard() {
        size = start[count];
        openExit = 0;
    }

    /** Closes the open row, and returns its number. */
    public int finish() {
        tidy();
        return keep();
    }

    /** Closes the open row, and returns the number of the first row equal to it that was closed in this way. */
    public int finishShared() {
        tidy();
        if (2L * count >= table.length) {
            growTable();
        }
        int hash = hashOfOpenRow();
        int slot = hash & (table.length - 1);
        for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
            int row = (int) table[slot] - 1;
            if ((int) (table[slot] >>> 32) == hash && equalsOpenRow(row)) {
                discard();
                return row;
            }
        }
        table[slot] = (long) hash << 32 | (count + 1);
        return keep();
    }

    public Rows build() {
        if (size < column.length - column.length / 16) {
            column = Arrays.copyOf(column, size);
            probability = Arrays.copyOf(probability, size);
        }
        double[] exits = exit == null ? null : Arrays.copyOf(exit, count);
        return new Rows(count, Arrays.copyOf(start, count + 1), column, probability, exits);
    }

    private int keep() {
        if (count + 2 > start.length) {
            start = Arrays.copyOf(start, grown(start.length));
        }
        if (openExit > 0) {
            if (exit == null || exit.length <= count) {
                exit = exit == null ? new double[start.length] : Arrays.copyOf(exit, start.length);
            }
            exit[count] = openExit;
            openExit = 0;
        }
        start[count + 1] = size;
        return count++;
    }

    private void tidy() {
        int from = start[count];
        int k = from + 1;
        while (k < size && column[k - 1] < column[k]) {
            k++;
        }
        if (k >= size) {
            return;
        }
        if (size - from <= SHORT_ROW) {
            sortShort(from);
        } else {
            sortLong(from);
        }
        int last = from;
        for (k = from + 1; k < size; k++) {
            if (column[k] == column[last]) {
                probability[last] += probability[k];
            } else {
                column[++last] = column[k];
                probability[last] = probability[k];
            }
        }
        size = last + 1;
    }

    private void sortShort(int from) {
        for (int k = from + 1; k < size; k++) {
            int state = column[k];
            double chance = probability[k];
            int place = k;
            for (; place > from && column[place - 1] > state; place--) {
                column[place] = column[place - 1];
                probability[place] = probability[place - 1];
            }
            column[place] = state;
            probability[place] = chance;
        }
    }

    private void sortLong(int from) {
        long[] keys = new long[size - from];
        Arrays.setAll(keys, k -> (long) column[from + k] << 32 | k);
        Arrays.sort(keys);
        double[] unsorted = Arrays.copyOfRange(probability, from, size);
        for (int k = 0; k < keys.length; k++) {
            column[from + k] = (int) (keys[k] >>> 32);
            probability[from + k] = unsorted[(int) keys[k]];
        }
    }

    private int hashOfOpenRow() {
        long hash = Double.doubleToRawLongBits(openExit);
        for (int k = start[count]; k < size; k++) {
            long entry = Double.doubleToRawLongBits(probability[k]) + column[k];
            hash = Long.rotateLeft(hash, 23) + (entry ^ entry >>> 29) * 0x9E3779B97F4A7C15L;
        }
        return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private boolean equalsOpenRow(int row) {
        return openExit == (exit == null || row >= exit.length ? 0 : exit[row])
                && Arrays.equals(column, start[row], start[row + 1], column, start[count], size)
                && Arrays.equals(probability, start[row], start[row + 1], probability, start[count], size);
    }

    private void growTable() {
        long[] old = table;
        table = new long[Math.max(16, Integer.highestOneBit(count) * 4)];
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & (table.length - 1);
                while (table[slot] != 0) {
                    slot = (slot + 1) & (table.length - 1);
                }
                table[slot] = entry;
            }
        }
    }

    private static int grown(int length) {
        if (length == MAX_ENTRIES) {
            throw new OutOfMemoryError("a stored model holds at most " + MAX_ENTRIES + " distinct transitions");
        }
        return (int) Math.min(MAX_ENTRIES, length + length / 2 + 16L);
    }
}
