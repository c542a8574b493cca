package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;

/** The Markov chain of a policy, discounted: the matrix {@code discount * P}. */
public final class Chain {
    final int states;
    final Rows rows;

    /** By state, its row, or {@link Choices#NONE} if it is terminal. */
    final int[] row;

    final double discount;
    final double leak;

    /** Whether the process never ends, so that the chain maps a constant to that constant times the discount. */
    final boolean closed;

    /** Rough values of the policy. They hint at the way the chain flows, whatever the numbering of its states. */
    final double[] values;

    /** The transitions in one sweep, and one more for each state. */
    final long work;

    /** The changes of action that the policy has been through. */
    private final long changes;

    private Chain(
            Rows rows,
            int[] row,
            long work,
            double discount,
            double leak,
            boolean closed,
            double[] values,
            long changes) {
        this.states = row.length;
        this.rows = rows;
        this.row = row;
        this.discount = discount;
        this.leak = leak;
        this.closed = closed;
        this.values = values;
        this.work = work;
        this.changes = changes;
    }

    public static Chain of(SparseProblem problem, PolicyRows policy, double[] values) {
        boolean closed = !problem.choices().mayEnd;
        return new Chain(
                policy.rows,
                policy.row,
                policy.work,
                problem.discount(),
                problem.leak(),
                closed,
                values,
                policy.changes());
    }

    /** The chain of some rows that may end, without a discount. */
    static Chain undiscounted(Rows rows, int[] row, double[] values) {
        return new Chain(rows, row, rows.entries(), 1, 0, false, values, 0);
    }

    /** A chain on other states, with this one's discount. */
    Chain with(Rows otherRows, int[] otherRow, long otherWork, double[] otherValues) {
        return new Chain(otherRows, otherRow, otherWork, discount, leak, closed, otherValues, 0);
    }

    /** At most so many states have another row than in an earlier chain. */
    long changesSince(Chain earlier) {
        return rows == earlier.rows && row == earlier.row ? changes - earlier.changes : Long.MAX_VALUE;
    }

    /** One entry of the chain times a vector. */
    double times(int state, double[] vector) {
        return row[state] == NONE ? 0 : discount * rows.expect(row[state], vector);
    }

    /** 1 minus the sum of a state's entries, found without subtracting. */
    double loss(int state) {
        return row[state] == NONE ? 1 : leak + discount * rows.exit(row[state]);
    }

    double exit(int state) {
        return row[state] == NONE ? 1 : rows.exit(row[state]);
    }

    /** The sum of a state's entries, which run from one index up to another, to other states. */
    double leaving(int state, int begin, int end) {
        double sum = 0;
        for (int k = begin; k < end; k++) {
            sum += rows.column[k] == state ? 0 : rows.probability[k];
        }
        return discount * sum;
    }

    int begin(int state) {
        return row[state] == NONE ? 0 : rows.start[row[state]];
    }

    int end(int state) {
        return row[state] == NONE ? 0 : rows.start[row[state] + 1];
    }
}
