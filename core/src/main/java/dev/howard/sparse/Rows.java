package dev.howard.sparse;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Distributions over next states, as compressed sparse rows. The columns of a row ascend strictly and its
 * probabilities are positive; together with its {@linkplain #exit exit} they sum to 1, up to rounding. Only
 * the short rows that an evaluator makes for itself are in no order.
 *
 * <p>The arrays are open for the sake of hot loops. They may be longer than their content, and only their maker writes to them.
 */
public final class Rows implements Serializable {
    private static final long serialVersionUID = 1L;

    /** From this length on, a row whose columns are consecutive is summed without reading them. */
    public static final int LONG_ROW = 32;

    public final int count;

    /** Row {@code r} owns the entries from {@code start[r]} up to {@code start[r + 1]}. */
    public final int[] start;

    public final int[] column;
    public final double[] probability;
    private final double @Nullable [] exit;

    public Rows(int count, int[] start, int[] column, double[] probability, double @Nullable [] exit) {
        this.count = count;
        this.start = start;
        this.column = column;
        this.probability = probability;
        this.exit = exit;
    }

    public int entries() {
        return start[count];
    }

    public int length(int row) {
        return start[row + 1] - start[row];
    }

    /** The probability that the process ends. It is stored, since 1 minus the rest would lose a rare exit's digits. */
    public double exit(int row) {
        return exit == null ? 0 : exit[row];
    }

    public boolean hasExits() {
        return exit != null;
    }

    boolean isDense(int row) {
        return isDense(start[row], start[row + 1]);
    }

    private boolean isDense(int from, int to) {
        return to - from >= LONG_ROW && column[to - 1] - column[from] == to - 1 - from;
    }

    /** The expectation of {@code values} under a row; an exit is worth 0. */
    public double expect(int row, double[] values) {
        int from = start[row];
        int to = start[row + 1];
        if (isDense(from, to)) {
            return DotProducts.dot(probability, from, values, column[from], to - from);
        }
        double sum = 0;
        for (int k = from; k < to; k++) {
            sum += probability[k] * values[column[k]];
        }
        return sum;
    }
}
