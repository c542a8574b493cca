package dev.howard.sparse;

import java.io.Serializable;
import java.util.List;

/** The least and the greatest of some numbers. */
public record Range(double low, double high) implements Serializable {
    public static final Range EMPTY = new Range(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    public static final Range ZERO = new Range(0, 0);

    public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** A NaN could stand for anything, and makes the range unbounded. */
    public static Range of(double[] numbers, int from, int to) {
        double low = EMPTY.low;
        double high = EMPTY.high;
        for (int i = from; i < to; i++) {
            double number = numbers[i];
            if (!(number >= low && number <= high)) {
                if (Double.isNaN(number)) {
                    return ALL;
                }
                low = Math.min(low, number);
                high = Math.max(high, number);
            }
        }
        return new Range(low, high);
    }

    public static Range of(double[] numbers, WorkerPool pool) {
        return union(pool.map(numbers.length, numbers.length, (from, to) -> of(numbers, from, to)));
    }

    public static Range union(List<Range> ranges) {
        Range all = EMPTY;
        for (Range range : ranges) {
            all = all.union(range);
        }
        return all;
    }

    public Range union(Range other) {
        return new Range(Math.min(low, other.low), Math.max(high, other.high));
    }

    public double middle() {
        return low / 2 + high / 2;
    }

    public double radius() {
        return high / 2 - low / 2;
    }

    /** The smallest magnitude of a number in the range. */
    public double leastSize() {
        return Math.max(0, Math.max(low, -high));
    }

    public Range shifted(double by) {
        return new Range(low + by, high + by);
    }

    /** The largest magnitude. */
    public double size() {
        return Math.max(0, Math.max(-low, high));
    }
}
