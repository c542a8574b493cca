package dev.howard.sparse;

import java.util.Arrays;

/** Sorts the entries of a row by column, stably, with negative columns last. It keeps its working space, so each thread needs its own. */
public final class RowSorter {
    private static final int SHORT_ROW = 48;
    private static final int PLACE_BITS = 31;

    /** An entry's column without a sign, above its place. */
    private long[] keys = {};

    private double[] unsorted = {};

    /** Sorts a row and adds its repeated columns up. Returns where it then ends. */
    public int tidy(int[] column, double[] probability, int from, int to) {
        if (!sort(column, probability, from, to)) {
            return to;
        }
        int last = from;
        for (int k = from + 1; k < to; k++) {
            if (column[k] == column[last]) {
                probability[last] += probability[k];
            } else {
                column[++last] = column[k];
                probability[last] = probability[k];
            }
        }
        return last + 1;
    }

    /** Returns false if the columns ascended strictly already. */
    boolean sort(int[] column, double[] probability, int from, int to) {
        if (Vectors.ascends(column, from, to)) {
            return false;
        }
        int length = to - from;
        if (length > keys.length) {
            keys = new long[length + Math.min(length, SHORT_ROW)];
            unsorted = new double[keys.length];
        }
        for (int k = 0; k < length; k++) {
            keys[k] = Integer.toUnsignedLong(column[from + k]) << PLACE_BITS | k;
            unsorted[k] = probability[from + k];
        }
        if (length > SHORT_ROW) {
            Arrays.sort(keys, 0, length);
        }
        for (int k = 0; k < length; k++) {
            int place = from + (length > SHORT_ROW ? k : countBelow(keys[k], length));
            column[place] = (int) (keys[k] >>> PLACE_BITS);
            probability[place] = unsorted[(int) keys[k] & Integer.MAX_VALUE];
        }
        return true;
    }

    /** Counting is quadratic, but has no branch to mispredict, which makes it the faster way for a short row. */
    private int countBelow(long key, int length) {
        long count = 0;
        for (int k = 0; k < length; k++) {
            count += (keys[k] - key) >>> 63;
        }
        return (int) count;
    }
}
