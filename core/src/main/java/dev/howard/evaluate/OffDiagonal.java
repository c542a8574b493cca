package dev.howard.evaluate;

import dev.howard.sparse.RowsBuilder;
import java.util.Arrays;

/**
 * The off-diagonal entries in one part of a {@link Splitting}, as coordinates: rows are short and uneven, and loops over
 * them would be mispredicted.
 *
 * <p>Entries to earlier places fill the arrays from the front, and those to later places from the back. Read forwards,
 * each kind is then in the order in which a sweep in place needs it. Entries to other parts are few, and kept apart.
 */
final class OffDiagonal {
    /** The rows of so many places stay in the cache from one loop over them to the next. */
    private static final int PLACES_IN_BLOCK = 128;

    private final Coordinates within = new Coordinates();
    private final Coordinates across = new Coordinates();
    private final int from;
    private final int to;

    // By place from the first, where the chain keeps its row.
    private final int[] begins;
    private final int[] ends;

    private int lowerEnd;
    private int upperStart;
    private int acrossEnd;

    OffDiagonal(int from, int to) {
        this.from = from;
        this.to = to;
        begins = new int[to - from];
        ends = new int[to - from];
    }

    /** Takes on the rows of the part's places, each divided by its diagonal, and writes the diagonals. */
    void load(Chain chain, int[] order, int[] place, double[] diagonal) {
        within.reserve(locate(chain, order, diagonal));
        lowerEnd = 0;
        upperStart = within.row.length;
        acrossEnd = 0;

        for (int first = from, end; first < to; first = end) {
            end = first + Math.min(PLACES_IN_BLOCK, to - first);
            addLeaving(chain, order, diagonal, first, end);
            addAll(chain, place, diagonal, first, end);
        }
    }

    /** Adds {@code L in} to {@code out}. With one array for both, that solves {@code (I - L) out = in}. */
    void lower(double[] in, double[] out) {
        within.addProduct(0, lowerEnd, in, out);
    }

    /** The same for {@code U}. */
    void upper(double[] in, double[] out) {
        within.addProduct(upperStart, within.row.length, in, out);
    }

    /** Adds {@code C in} to {@code out}. */
    void across(double[] in, double[] out) {
        across.addProduct(0, acrossEnd, in, out);
    }

    /** Returns the number of entries. In loops of their own, reads from all over memory do not wait for each other. */
    private int locate(Chain chain, int[] order, double[] diagonal) {
        int entries = 0;
        for (int i = from; i < to; i++) {
            begins[i - from] = chain.begin(order[i]);
            ends[i - from] = chain.end(order[i]);
            diagonal[i] = chain.loss(order[i]);
            entries = Math.addExact(entries, ends[i - from] - begins[i - from]);
        }
        return entries;
    }

    private void addLeaving(Chain chain, int[] order, double[] diagonal, int first, int end) {
        for (int i = first; i < end; i++) {
            diagonal[i] += chain.leaving(order[i], begins[i - from], ends[i - from]);
        }
    }

    private void addAll(Chain chain, int[] place, double[] diagonal, int first, int end) {
        for (int i = first; i < end; i++) {
            add(chain, place, i, begins[i - from], ends[i - from], chain.discount / diagonal[i]);
        }
    }

    private void add(Chain chain, int[] place, int i, int begin, int end, double scale) {
        int lower = lowerEnd;
        int upper = upperStart;
        for (int k = begin; k < end; k++) {
            int j = place[chain.rows.column[k]];
            double value = scale * chain.rows.probability[k];
            if (j < from || j >= to) {
                across.reserve(acrossEnd + 1);
                across.set(acrossEnd++, i, j, value);
            } else {
                // Without branches. An entry on the diagonal goes to a free slot, and is not counted.
                int later = (i - j) >> 31;
                upper += later;
                within.set(lower + ((upper - lower) & later), i, j, value);
                lower += (j - i) >>> 31;
            }
        }
        lowerEnd = lower;
        upperStart = upper;
    }

    private static final class Coordinates {
        int[] row = new int[0];
        int[] column = new int[0];
        double[] value = new double[0];

        void reserve(int size) {
            if (row.length < size) {
                int capacity = (int) Math.min(RowsBuilder.MAX_ENTRIES, size + size / 8L + 64);
                row = Arrays.copyOf(row, capacity);
                column = Arrays.copyOf(column, capacity);
                value = Arrays.copyOf(value, capacity);
            }
        }

        void set(int slot, int i, int j, double entry) {
            row[slot] = i;
            column[slot] = j;
            value[slot] = entry;
        }

        void addProduct(int first, int end, double[] in, double[] out) {
            for (int k = first; k < end; k++) {
                out[row[k]] += value[k] * in[column[k]];
            }
        }
    }
}
