package dev.howard.sparse;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Collects {@link Rows} one at a time: sorts each, adds up repeated columns and, if asked, stores equal rows once. */
public final class RowsBuilder {
    /** The most entries that a Java array holds. */
    public static final int MAX_ENTRIES = Integer.MAX_VALUE - 8;

    private final RowSorter sorter = new RowSorter();
    private int count;
    int size;
    private int[] start;
    private int[] column;
    private double[] probability;

    /** How many entries are said to come, and how many of them were dropped as repeats. */
    private long expected;

    private long dropped;

    /** The rows that may be shared. */
    private HashIndex table = new HashIndex();

    /** The sizes are hints. */
    public RowsBuilder(int rows, int entries) {
        start = new int[rows + 2];
        column = new int[entries];
        probability = new double[entries];
    }

    /** Adds a positive probability to the open row. */
    public void add(int state, double chance) {
        if (size == column.length) {
            makeRoom(1);
        }
        column[size] = state;
        probability[size++] = chance;
    }

    /** Adds a run of positive probabilities to the open row. */
    public void add(int[] states, double[] chances, int from, int length) {
        if (length > column.length - size) {
            makeRoom(length);
        }
        System.arraycopy(states, from, column, size, length);
        System.arraycopy(chances, from, probability, size, length);
        size += length;
    }

    /** Adds the entries of a finished row to the open one. */
    public void add(Rows rows, int row) {
        add(rows.column, rows.probability, rows.start[row], rows.length(row));
    }

    /** Adds the rows of another builder. Neither may have an open row, and this one must have been sized for all rows. */
    void append(RowsBuilder other) {
        for (int row = 1; row <= other.count; row++) {
            start[++count] = size + other.start[row];
        }
        add(other.column, other.probability, 0, other.size);
    }

    /** Says about how many entries will be added in all, repeats included. */
    public void expect(long entries) {
        expected = entries;
    }

    /** The sum of the open row. */
    public double sum() {
        double sum = 0;
        for (int k = start[count]; k < size; k++) {
            sum += probability[k];
        }
        return sum;
    }

    /** Divides the open row. */
    public void divide(double total) {
        for (int k = start[count]; k < size; k++) {
            probability[k] /= total;
        }
    }

    /** Forgets the open row. */
    public void discard() {
        dropped += size - start[count];
        size = start[count];
    }

    /** Closes the open row, and returns its number. */
    public int finish() {
        tidy();
        return keep();
    }

    /** Closes the open row, and returns the number of the first row equal to it that was closed in this way. */
    public int finishShared() {
        tidy();
        int hash = hashOfOpenRow();
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            if (equalsOpenRow(table.number(slot))) {
                discard();
                return table.number(slot);
            }
        }
        table.add(hash, count);
        return keep();
    }

    /** Gives each column of the closed rows a new number. No row may be added afterwards. */
    public void renumber(IntUnaryOperator number) {
        try (WorkerPool pool = new WorkerPool(Runtime.getRuntime().availableProcessors())) {
            pool.forEach(count, size, (from, to) -> {
                RowSorter own = new RowSorter();
                for (int row = from; row < to; row++) {
                    for (int k = start[row]; k < start[row + 1]; k++) {
                        column[k] = number.applyAsInt(column[k]);
                    }
                    own.sort(column, probability, start[row], start[row + 1]);
                }
            });
        }
    }

    /** About the memory that it has taken. */
    public long bytes() {
        return 12L * column.length + 4L * start.length + table.bytes();
    }

    public Rows build() {
        table = new HashIndex();
        if (size < column.length - column.length / 16) {
            column = Arrays.copyOf(column, size);
            probability = Arrays.copyOf(probability, size);
        }

        return new Rows(count, Arrays.copyOf(start, count + 1), column, probability);
    }

    private int keep() {
        if (count + 2 > start.length) {
            start = Arrays.copyOf(start, grown(start.length));
        }

        start[count + 1] = size;
        return count++;
    }

    /** Past the first sixteenth of what is expected, the share of repeats so far predicts the final size. */
    private void makeRoom(int more) {
        long needed = (long) size + more;
        long seen = needed + dropped;
        long capacity = grown((int) Math.min(needed - 1, MAX_ENTRIES));
        if (seen < expected / 16) {
            capacity = Math.max(capacity, Math.min(4 * needed, Math.min(expected / 16, MAX_ENTRIES)));
        } else if (seen <= expected) {
            double kept = Math.min(1, 1.1 * (double) needed / (double) seen);
            capacity = Math.max(needed + (long) (kept * (double) (expected - seen)), needed + needed / 8);
            capacity = Math.min(capacity, MAX_ENTRIES);
        }
        column = Arrays.copyOf(column, (int) capacity);
        probability = Arrays.copyOf(probability, column.length);
    }

    private void tidy() {
        int from = start[count];
        if (!sorter.sort(column, probability, from, size)) {
            return;
        }
        int last = from;
        for (int k = from + 1; k < size; k++) {
            if (column[k] == column[last]) {
                probability[last] += probability[k];
            } else {
                column[++last] = column[k];
                probability[last] = probability[k];
            }
        }
        dropped += size - last - 1;
        size = last + 1;
    }

    private int hashOfOpenRow() {
        long hash = 0;
        for (int k = start[count]; k < size; k++) {
            long entry = Double.doubleToRawLongBits(probability[k]) + column[k];
            hash = Long.rotateLeft(hash, 23) + (entry ^ entry >>> 29) * 0x9E3779B97F4A7C15L;
        }
        return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private boolean equalsOpenRow(int row) {
        return Arrays.equals(column, start[row], start[row + 1], column, start[count], size)
                && Arrays.equals(probability, start[row], start[row + 1], probability, start[count], size);
    }

    private static int grown(int length) {
        if (length == MAX_ENTRIES) {
            throw new OutOfMemoryError("a stored model holds at most " + MAX_ENTRIES + " distinct transitions");
        }
        return (int) Math.min(MAX_ENTRIES, length + length / 2 + 16L);
    }
}
