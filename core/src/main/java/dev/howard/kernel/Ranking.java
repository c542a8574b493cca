package dev.howard.kernel;

import java.util.Arrays;

/** Orders states by value, with a radix sort. */
public final class Ranking {
    private static final int DIGIT = 11;
    private static final int INDEX_BITS = 31;
    private static final int KEY_BITS = 32;

    /** Fewer values than this sort faster by comparison. */
    private static final int FEW = 500;

    private Ranking() {}

    /** The indices of the values, the greatest first. Values that agree in their leading bits keep their order. */
    public static int[] descending(double[] values) {
        int count = values.length;
        long[] items = items(values, Range.of(values, 0, count));
        if (count < FEW) {
            Arrays.sort(items);
            return indices(items);
        }
        long[] spare = new long[count];
        sortByDigit(items, spare, INDEX_BITS);
        sortByDigit(spare, items, INDEX_BITS + DIGIT);
        sortByDigit(items, spare, INDEX_BITS + 2 * DIGIT);
        return indices(spare);
    }

    /** Longs that hold the key above the index. */
    private static long[] items(double[] values, Range range) {
        long top = key(range.high());
        int dropped = Math.max(0, 64 - Long.numberOfLeadingZeros(top - key(range.low())) - KEY_BITS);
        long[] items = new long[values.length];
        for (int i = 0; i < items.length; i++) {
            items[i] = ((top - key(values[i])) >>> dropped) << INDEX_BITS | i;
        }
        return items;
    }

    private static int[] indices(long[] items) {
        int[] order = new int[items.length];
        for (int i = 0; i < order.length; i++) {
            order[i] = (int) items[i] & Integer.MAX_VALUE;
        }
        return order;
    }

    /** A long that ascends with the number. */
    private static long key(double number) {
        long bits = Double.doubleToRawLongBits(number + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static void sortByDigit(long[] items, long[] sorted, int shift) {
        int mask = (1 << DIGIT) - 1;
        int[] next = new int[mask + 2];
        for (long item : items) {
            next[((int) (item >>> shift) & mask) + 1]++;
        }
        for (int digit = 1; digit <= mask; digit++) {
            next[digit] += next[digit - 1];
        }
        for (long item : items) {
            sorted[next[(int) (item >>> shift) & mask]++] = item;
        }
    }
}
