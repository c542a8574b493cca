package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import org.jspecify.annotations.Nullable;

/** The Markov chain of a policy, discounted: the matrix {@code discount * P} of a system {@code x = b + discount * P x}. */
public final class Chain {
    final int states;
    final Rows rows;

    /** By state, its row, or {@link Choices#NONE} if it is terminal. */
    final int[] row;

    /** By row, what its sum lacks of 1, in a matrix that is not a policy's own: a coarser level, or a transpose. */
    private final double @Nullable [] deficit;

    final double discount;
    final double leak;

    /** Whether the process never ends, so that the chain maps a constant to that constant times the discount. */
    final boolean closed;

    /** Whether it was uniformised, so that its states mostly stay put. */
    final boolean lazy;

    /** Rough values of the policy. They hint at the way the chain flows, whatever the numbering of its states. */
    final double[] values;

    /** The transitions in one sweep, and one more for each state. */
    final long work;

    /** The changes of action that the policy has been through. */
    private final long changes;

    /** {@code values} are the {@linkplain #values hint}. */
    public Chain(SparseProblem problem, PolicyRows policy, double[] values) {
        states = policy.row.length;
        rows = policy.rows;
        row = policy.row;
        deficit = null;
        discount = problem.discount();
        leak = problem.leak();
        closed = !problem.choices().mayEnd;
        lazy = problem.choices().clock != null;
        this.values = values;
        work = policy.work;
        changes = policy.changes();
    }

    /** A chain on groups of the states of a finer one, with its discount. Without a finer one, the discount is 1. */
    Chain(@Nullable Chain finer, Rows rows, int[] row, double[] deficit, double[] values, long work) {
        states = row.length;
        this.rows = rows;
        this.row = row;
        this.deficit = deficit;
        discount = finer == null ? 1 : finer.discount;
        leak = finer == null ? 0 : finer.leak;
        closed = finer != null && finer.closed;
        lazy = finer != null && finer.lazy;
        this.values = values;
        this.work = work;
        changes = 0;
    }

    /** Any matrix without negative entries whose powers vanish, with a row for each state. A deficit may be negative. */
    public static Chain ofMatrix(Rows rows, double[] deficit, double[] values) {
        long work = rows.count + (long) rows.entries();
        return new Chain(/* finer= */ null, rows, Vectors.identity(rows.count), deficit, values, work);
    }

    /** At most so many states have another row than in an earlier chain. */
    @SuppressWarnings("ReferenceEquality") // Only chains on the same storage share a count of changes.
    long changesSince(Chain earlier) {
        return rows == earlier.rows && row == earlier.row ? changes - earlier.changes : Long.MAX_VALUE;
    }

    /** One entry of the chain times a vector. */
    double times(int state, double[] vector) {
        return row[state] == NONE ? 0 : discount * rows.expect(row[state], vector);
    }

    /** 1 minus the sum of a state's entries, found without subtracting. */
    double loss(int state) {
        return row[state] == NONE ? 1 : leak + discount * deficit(state);
    }

    double deficit(int state) {
        return row[state] == NONE ? 1 : deficit == null ? 0 : deficit[row[state]];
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
