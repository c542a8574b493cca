package dev.howard.operator;

import dev.howard.sparse.Choices;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.Range;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * The expectation of the values under each row, for an improvement pass. A row that many pairs share is summed once.
 *
 * <p>Where rows are long, most are not summed at all. An expectation rises by no more than the values did, so an old
 * one gives a ceiling, and a pair whose ceiling is below the current action cannot be the best (the test of Hastings
 * and van Nunen). Such a row keeps its ceiling in place of its expectation, which leaves every maximum as it is.
 */
final class RowExpectations {
    /** Testing a pair costs about as much as summing this many transitions. */
    private static final int COST_OF_A_TEST = 6;

    private static final byte STALE = 0;
    private static final byte WANTED = 1;
    private static final byte FRESH = 2;

    private final SparseProblem problem;
    private final Rows rows;
    private final WorkerPool pool;
    private final boolean skips;
    private final double[] expectation;
    private final double[] previous;
    private final byte[] status;
    private boolean isNew = true;

    RowExpectations(SparseProblem problem, WorkerPool pool) {
        Choices choices = problem.choices();
        this.problem = problem;
        this.rows = choices.rows;
        this.pool = pool;
        skips = skips(choices);
        expectation = new double[rows.count];
        previous = new double[skips ? choices.states : 0];
        status = new byte[skips ? rows.count : 0];
    }

    /** Whether summing rows ahead of the pass saves work. */
    static boolean help(Choices choices) {
        return choices.sharesRows() || skips(choices);
    }

    static boolean skips(Choices choices) {
        return choices.pairs() > 2L * choices.states
                && choices.rows.count <= choices.pairs()
                && choices.rows.entries() > (long) COST_OF_A_TEST * choices.pairs() + 1000;
    }

    /** By row, the expectation or, for a row that can beat no action of the policy, a ceiling on it. */
    double[] of(double[] values, int[] policy, Supplier<PolicyRows> policyRows) {
        if (skips && Vectors.isZero(values)) {
            Arrays.fill(expectation, 0);
            Arrays.fill(previous, 0);
        } else if (!skips || isNew) {
            // With no earlier expectations, the ceilings would rule nothing out.
            pool.forEach(rows.count, rows.entries(), (from, to) -> sumAll(values, from, to));
            System.arraycopy(values, 0, previous, 0, previous.length);
        } else {
            double rise = rise(values);
            PolicyRows current = policyRows.get();
            pool.forEach(rows.count, rows.count, (from, to) -> raise(rise, from, to));
            pool.forEach(values.length, current.work, (from, to) -> sumCurrent(values, policy, current, from, to));
            pool.forEach(values.length, problem.choices().pairs(), (from, to) -> wantRivals(policy, from, to));
            pool.forEach(rows.count, rows.entries(), (from, to) -> sumWanted(values, from, to));
        }
        isNew = false;
        return expectation;
    }

    /** The most that any expectation has risen since the last call, rounded up. */
    private double rise(double[] values) {
        double size = Range.of(values, pool).union(Range.of(previous, pool)).size();
        Range change = Range.union(pool.map(values.length, values.length, (from, to) -> {
            Vectors.subtract(values, previous, previous, from, to);
            Range part = Range.of(previous, from, to);
            System.arraycopy(values, from, previous, from, to - from);
            return part;
        }));
        return change.high() + problem.noise(size, size);
    }

    private void sumAll(double[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            expectation[row] = rows.expect(row, values);
        }
    }

    private void raise(double rise, int from, int to) {
        Arrays.fill(status, from, to, STALE);
        for (int row = from; row < to; row++) {
            expectation[row] += rise + 4 * Choices.ROUNDOFF * Math.abs(expectation[row]);
        }
    }

    /** Threads may write to a shared row together, here and below, but they all write the same. */
    private void sumCurrent(double[] values, int[] policy, PolicyRows current, int from, int to) {
        int[] rowOf = problem.choices().row;
        for (int state = from; state < to; state++) {
            if (policy[state] != Choices.NONE && status[rowOf[policy[state]]] != FRESH) {
                expectation[rowOf[policy[state]]] = current.expect(state, values);
                status[rowOf[policy[state]]] = FRESH;
            }
        }
    }

    private void sumWanted(double[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (status[row] == WANTED) {
                expectation[row] = rows.expect(row, values);
            }
        }
    }

    private void wantRivals(int[] policy, int from, int to) {
        Choices choices = problem.choices();

        for (int state = from; state < to; state++) {
            int current = policy[state];
            double toBeat = current == Choices.NONE
                    ? Double.NEGATIVE_INFINITY
                    : problem.q(current, expectation[choices.row[current]]);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                int row = choices.row[pair];
                if (!(problem.q(pair, expectation[row]) < toBeat) && status[row] == STALE) {
                    status[row] = WANTED;
                }
            }
        }
    }
}
