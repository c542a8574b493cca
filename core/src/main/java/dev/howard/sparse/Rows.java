package dev.howard.sparse;

import java.io.Serializable;

/**
 * Distributions over next states, as compressed sparse rows. The columns of a row ascend strictly and its
 * probabilities are positive, and sum to 1 up to rounding. Only
 * the short rows that an evaluator makes for itself are in no order, and may repeat a column.
 *
 * <p>The arrays are open for the sake of hot loops. They may be longer than their content, and only their maker writes to them.
 */
public final class Rows implements Serializable {
    private static final long serialVersionUID = 1L;

    /** From this length on, a row whose columns are consecutive is summed without reading them. */
    public static final int LONG_ROW = 32;

    /** Up to this length, setting a loop up costs more than the sum. */
    private static final int SHORT_ROW = 4;

    public final int count;

    /** Row {@code r} owns the entries from {@code start[r]} up to {@code start[r + 1]}. */
    public final int[] start;

    public final int[] column;
    public final double[] probability;

    public Rows(int count, int[] start, int[] column, double[] probability) {
        this.count = count;
        this.start = start;
        this.column = column;
        this.probability = probability;
    }

    public int entries() {
        return start[count];
    }

    public int length(int row) {
        return start[row + 1] - start[row];
    }

    boolean isDense(int row) {
        return isDense(start[row], start[row + 1]);
    }

    private boolean isDense(int from, int to) {
        return to - from >= LONG_ROW && column[to - 1] - column[from] == to - 1 - from;
    }

    /** The expectation of {@code values} under a row. */
    public double expect(int row, double[] values) {
        int from = start[row];
        int to = start[row + 1];
        if (to - from <= SHORT_ROW && from < to) {
            return expectShort(from, to - from, values);
        }

        if (isDense(from, to)) {
            return DotProducts.dot(probability, from, values, column[from], to - from);
        }
        double sum = 0;
        for (int k = from; k < to; k++) {
            sum += probability[k] * values[column[k]];
        }
        return sum;
    }

    private double expectShort(int from, int length, double[] values) {
        double sum = probability[from] * values[column[from]];
        if (length > 1) {
            sum += probability[from + 1] * values[column[from + 1]];
        }
        if (length > 2) {
            sum += probability[from + 2] * values[column[from + 2]];
        }
        if (length > 3) {
            sum += probability[from + 3] * values[column[from + 3]];
        }
        return sum;
    }
}
