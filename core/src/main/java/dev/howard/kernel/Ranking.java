package dev.howard.kernel;

import java.util.Arrays;

/** Orders states by value, in linear time. */
public final class Ranking {
    private static final int DIGIT = 11;
    private static final int DIGITS = 3;
    private static final int KEY_BITS = 32;

    /** Fewer values than this sort faster by comparison. */
    private static final int FEW = 500;

    private Ranking() {}

    /** The indices of the values, the greatest first. Values that agree in their leading bits keep their order. */
    public static int[] descending(double[] values) {
        int count = values.length;
        Range range = Range.of(values, 0, count);
        long top = key(range.high());
        int dropped = Math.max(0, 64 - Long.numberOfLeadingZeros(top - key(range.low())) - KEY_BITS);
        // A radix sort, of longs that hold the key above the index.
        long[] items = new long[count];
        for (int i = 0; i < count; i++) {
            items[i] = ((top - key(values[i])) >>> dropped) << 31 | i;
        }
        if (count < FEW) {
            Arrays.sort(items);
        }
        long[] spare = new long[count < FEW ? 0 : count];
        for (int digit = 0; digit < DIGITS && count >= FEW; digit++) {
            long[] sorted = spare;
            sortByDigit(items, sorted, 31 + DIGIT * digit);
            spare = items;
            items = sorted;
        }
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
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
