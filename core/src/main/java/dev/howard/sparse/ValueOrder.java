package dev.howard.sparse;

import java.util.Arrays;

/** Orders states by value, with a radix sort. The order does not depend on the threads. */
public final class ValueOrder {
    private static final int DIGIT_BITS = 11;
    private static final int MASK = (1 << DIGIT_BITS) - 1;
    private static final int KEY_BITS = 32;
    private static final int INDEX_BITS = 31;

    /** Fewer values than this sort faster by comparison. */
    private static final int LEAST_FOR_RADIX = 500;

    private ValueOrder() {}

    /** The indices of the values, the greatest first. Values that agree in their leading bits keep their order. */
    public static int[] descending(double[] values, WorkerPool pool) {
        int count = values.length;
        Range range = Range.of(values, pool);
        long top = key(range.high());
        int dropped = Math.max(0, 64 - Long.numberOfLeadingZeros(top - key(range.low())) - KEY_BITS);
        // Each holds the key above the index.
        long[] items = new long[count];
        pool.forEach(count, count, (from, to) -> {
            for (int i = from; i < to; i++) {
                items[i] = ((top - key(values[i])) >>> dropped) << INDEX_BITS | i;
            }
        });
        long[] sorted = sorted(items, pool);
        int[] order = new int[count];
        pool.forEach(count, count, (from, to) -> {
            for (int i = from; i < to; i++) {
                order[i] = (int) sorted[i] & Integer.MAX_VALUE;
            }
        });
        return order;
    }

    /** A long that ascends with the number. */
    private static long key(double number) {
        long bits = Double.doubleToRawLongBits(number + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long[] sorted(long[] items, WorkerPool pool) {
        if (items.length < LEAST_FOR_RADIX) {
            Arrays.sort(items);
            return items;
        }
        long[] spare = new long[items.length];
        sortByDigit(items, spare, INDEX_BITS, pool);
        sortByDigit(spare, items, INDEX_BITS + DIGIT_BITS, pool);
        sortByDigit(items, spare, INDEX_BITS + 2 * DIGIT_BITS, pool);
        return spare;
    }

    private static void sortByDigit(long[] items, long[] sorted, int shift, WorkerPool pool) {
        int count = items.length;
        int parts = pool.parts(count / 2);
        int[][] next = new int[parts][MASK + 1];
        pool.inParts(count, parts, (part, from, to) -> tally(items, shift, next[part], from, to));
        toStarts(next);
        pool.inParts(count, parts, (part, from, to) -> deal(items, shift, next[part], sorted, from, to));
    }

    private static void tally(long[] items, int shift, int[] counts, int from, int to) {
        for (int i = from; i < to; i++) {
            counts[(int) (items[i] >>> shift) & MASK]++;
        }
    }

    /** Turns counts, by part and digit, into the places where those items start. */
    private static void toStarts(int[][] counts) {
        int start = 0;
        for (int digit = 0; digit <= MASK; digit++) {
            for (int[] part : counts) {
                int count = part[digit];
                part[digit] = start;
                start += count;
            }
        }
    }

    private static void deal(long[] items, int shift, int[] next, long[] sorted, int from, int to) {
        for (int i = from; i < to; i++) {
            sorted[next[(int) (items[i] >>> shift) & MASK]++] = items[i];
        }
    }
}
