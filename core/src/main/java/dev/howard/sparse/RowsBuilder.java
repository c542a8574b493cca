package dev.howard.sparse;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collects {@link Rows} one at a time: sorts each, adds up repeated columns and, if asked, stores equal rows once. */
public final class RowsBuilder {
    /** The most entries that a Java array holds. */
    public static final int MAX_ENTRIES = Integer.MAX_VALUE - 8;

    private static final int MOST_RECENT = 1 << 18;

    private final RowSorter sorter = new RowSorter();
    int count;
    int size;
    int[] start;
    int[] column;
    double[] probability;

    /** How many entries are said to come, and how many of them were dropped as repeats. */
    private long expected;

    private long dropped;

    /** The rows that may be shared; null if none is. */
    @Nullable
    HashIndex table = new HashIndex();

    /** By a few of its entries, the number of a row plus 1, or 0. A later row takes the place of an earlier one. */
    private int[] recent = new int[16];

    /** Whether it grows by doubling, whatever is expected. That suits rows which mostly repeat, and will be copied anyway. */
    boolean doubles;

    /** The sizes are hints. */
    public RowsBuilder(int rows, int entries) {
        this(new int[rows + 2], new int[entries], new double[entries]);
    }

    /** Writes to these arrays for as long as they suffice, from the entry {@code start[0]} on. */
    RowsBuilder(int[] start, int[] column, double[] probability) {
        this.start = start;
        this.column = column;
        this.probability = probability;
        size = start[0];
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
        int twin = twinOrClaim(column, probability, start[count], size);
        if (twin == Choices.NONE) {
            return keep();
        }
        discard();
        return twin;
    }

    /** The same for a whole row whose columns ascend strictly, while none is open. One that is shared is not copied. */
    public int addShared(int[] states, double[] chances, int from, int to) {
        int row = twinOrClaim(states, chances, from, to);
        if (row == Choices.NONE) {
            add(states, chances, from, to - from);
            row = keep();

        } else {
            dropped += to - from;
        }
        if (table != null) {
            recent = recent.length < Math.min(MOST_RECENT, 8L * count) ? new int[4 * recent.length] : recent;
            recent[slotOfRecent(states, chances, from, to)] = row + 1;
        }
        return row;
    }

    /**
     * A row that {@link #addShared} took of late and that equals these entries, or {@link Choices#NONE}. It is found by a
     * few of them, so a repeat costs one comparison.
     */
    public int repeat(int[] states, double[] chances, int from, int to) {
        int row = table == null || from == to ? Choices.NONE : recent[slotOfRecent(states, chances, from, to)] - 1;
        if (row == Choices.NONE || !equals(row, states, chances, from, to)) {
            return Choices.NONE;
        }
        dropped += to - from;
        return row;
    }

    private int slotOfRecent(int[] states, double[] chances, int from, int to) {
        int middle = (from + to) >>> 1;
        long key = Double.doubleToRawLongBits(chances[from] + 3 * chances[middle] + 7 * chances[to - 1]);
        key += states[from] + 0x3779B9L * states[middle] + 0x4A7C157F4A7L * states[to - 1];

        return HashIndex.hash(key) & (recent.length - 1);
    }

    private boolean equals(int row, int[] states, double[] chances, int from, int to) {
        int first = start[row];
        int end = start[row + 1];
        if (to - from > Rows.LONG_ROW || end - first != to - from) {
            return Arrays.equals(column, first, end, states, from, to)
                    && Arrays.equals(probability, first, end, chances, from, to);
        }
        int k = first;
        for (int other = from; other < to && column[k] == states[other] && probability[k] == chances[other]; other++) {
            k++;
        }
        return k == end;
    }

    /** The row that equals some entries. If there is none, the next row must be made of them. */
    private int twinOrClaim(int[] states, double[] chances, int from, int to) {
        if (table == null) {
            return Choices.NONE;
        }
        int hash = hash(states, chances, from, to);
        int twin = find(hash, states, chances, from, to);
        if (twin == Choices.NONE) {
            table.add(hash, count);
        }
        return twin;
    }

    /** The row that may be shared and equals some entries, or {@link Choices#NONE}. */
    int find(int hash, int[] states, double[] chances, int from, int to) {
        if (table != null) {
            for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
                int row = table.number(slot);
                if (equals(row, states, chances, from, to)) {
                    return row;
                }
            }
        }
        return Choices.NONE;
    }

    /** Gives each column of the closed rows a new number. No row may be added afterwards. */
    public void renumber(IntUnaryOperator number) {
        try (WorkerPool pool = WorkerPool.onAllCores()) {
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

    public int entries() {
        return size - start[0];
    }

    /** The entries of the first so many rows in a list, counting a row each time. */
    public long entriesOfAll(int[] rows, int length) {
        long entries = 0;
        for (int k = 0; k < length; k++) {
            entries += start[rows[k] + 1] - start[rows[k]];
        }
        return entries;
    }

    /** About the memory that it has taken. */
    public long bytes() {
        return 12L * column.length + 4L * start.length + (table == null ? 0 : table.bytes());
    }

    public Rows build() {
        table = null;
        if (size < column.length - column.length / 16) {
            column = Arrays.copyOf(column, size);
            probability = Arrays.copyOf(probability, size);
        }

        return new Rows(
                count, start.length == count + 1 ? start : Arrays.copyOf(start, count + 1), column, probability);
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
        if (doubles) {
            capacity = Math.max(capacity, Math.min(2 * needed, MAX_ENTRIES));
        } else if (seen < expected / 16) {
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
        int end = sorter.tidy(column, probability, start[count], size);
        dropped += size - end;
        size = end;
    }

    static int hash(int[] states, double[] chances, int from, int to) {
        long hash = 0;
        for (int k = from; k < to; k++) {
            long entry = Double.doubleToRawLongBits(chances[k]) + states[k];
            hash = Long.rotateLeft(hash, 23) + (entry ^ entry >>> 29) * 0x9E3779B97F4A7C15L;
        }
        return (int) (((hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    static OutOfMemoryError tooLarge() {
        return new OutOfMemoryError("a stored model holds at most " + MAX_ENTRIES + " distinct transitions");
    }

    private static int grown(int length) {
        if (length == MAX_ENTRIES) {
            throw tooLarge();
        }
        return (int) Math.min(MAX_ENTRIES, length + length / 2 + 16L);
    }
}
