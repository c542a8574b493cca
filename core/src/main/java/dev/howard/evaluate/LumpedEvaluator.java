package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;

/**
 * Shrinks a chain in which many states have the same row. Those states differ only in their own {@code b}, so there is
 * one unknown for each row, the value after the decision, and another evaluator finds these.
 */
record LumpedEvaluator(Evaluator inner, WorkerPool pool) implements Evaluator {
    /** With shorter rows, shrinking the chain costs more than it saves. */
    private static final long SHORTEST_ROWS = 4;

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (!accuracy.isUniform() || chain.work < SHORTEST_ROWS * chain.states) {
            return inner.solve(chain, b, x, accuracy);
        }
        int[] lump = new int[chain.states];
        int[] member = lumps(chain, lump);
        int lumps = member.length;
        if (lumps > chain.states / 2 || lumps == 0) {
            return inner.solve(chain, b, x, accuracy);
        }
        Graph sample = new Graph(Vectors.identity(lumps + 1), member);
        Chain shrunk = ChainAggregation.merge(chain, lump, sample, Vectors.gather(chain.values, member), pool);
        double[] lumpedB = new double[lumps];
        pool.forEach(lumps, chain.work / chain.states * lumps, (from, to) -> {
            for (int k = from; k < to; k++) {
                lumpedB[k] = chain.times(member[k], b);
            }
        });
        double[] after = new double[lumps];
        Effort effort = inner.solve(shrunk, lumpedB, after, accuracy);
        pool.forEach(x.length, x.length, (from, to) -> {
            for (int state = from; state < to; state++) {
                x[state] = b[state] + (lump[state] == NONE ? 0 : after[lump[state]]);
            }
        });
        return new Effort(effort.sweeps() + 1, effort.reached());
    }

    /** Writes each state's lump, and returns a state of each lump. */
    private static int[] lumps(Chain chain, int[] lump) {
        int[] member = new int[chain.states];
        int[] lumpOfRow = new int[chain.rows.count];
        int lumps = 0;
        for (int state = 0; state < chain.states; state++) {
            int row = chain.row[state];
            if (row != NONE && lumpOfRow[row] == 0) {
                member[lumps++] = state;
                lumpOfRow[row] = lumps;
            }
            lump[state] = row == NONE ? NONE : lumpOfRow[row] - 1;
        }
        return Arrays.copyOf(member, lumps);
    }
}
