package dev.howard.evaluate;

import static dev.howard.kernel.Choices.NONE;

import dev.howard.kernel.Rows;
import dev.howard.kernel.RowsBuilder;
import dev.howard.kernel.Vectors;

/**
 * Shrinks a chain in which many states have the same row. Those states differ only in their own {@code b}, so there is
 * one unknown for each row, the value after the decision, and another evaluator finds these.
 */
final class Lumped implements Evaluator {
    /** With shorter rows, shrinking the chain costs more than it saves. */
    private static final long SHORTEST_ROWS = 4;

    private final Evaluator inner;

    Lumped(Evaluator inner) {
        this.inner = inner;
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (accuracy.weight != null || chain.work < SHORTEST_ROWS * chain.states) {
            return inner.solve(chain, b, x, accuracy);
        }
        int[] lumpOfRow = new int[chain.rows.count];
        int[] lump = new int[chain.states];
        int[] member = new int[chain.states];
        int lumps = 0;
        for (int state = 0; state < chain.states; state++) {
            int row = chain.row[state];
            if (row != NONE && lumpOfRow[row] == 0) {
                member[lumps++] = state;
                lumpOfRow[row] = lumps;
            }
            lump[state] = row == NONE ? NONE : lumpOfRow[row] - 1;
        }
        if (lumps > chain.states / 2 || lumps == 0) {
            return inner.solve(chain, b, x, accuracy);
        }
        double[] lumpedB = new double[lumps];
        for (int k = 0; k < lumps; k++) {
            lumpedB[k] = chain.times(member[k], b);
        }
        double[] after = new double[lumps];
        Effort effort = inner.solve(shrink(chain, lump, member, lumps), lumpedB, after, accuracy);
        for (int state = 0; state < chain.states; state++) {
            x[state] = b[state] + (lump[state] == NONE ? 0 : after[lump[state]]);
        }
        return new Effort(effort.sweeps() + 1, effort.reached());
    }

    private static Chain shrink(Chain chain, int[] lump, int[] member, int lumps) {
        Rows rows = chain.rows;
        int entries = 0;
        for (int k = 0; k < lumps; k++) {
            entries += Math.min(lumps, chain.end(member[k]) - chain.begin(member[k]));
        }
        double[] values = new double[lumps];
        RowsBuilder lumped = new RowsBuilder(lumps, entries);
        for (int k = 0; k < lumps; k++) {
            int state = member[k];
            values[k] = chain.values[state];
            lumped.addExit(rows.exit(chain.row[state]));
            for (int entry = chain.begin(state); entry < chain.end(state); entry++) {
                int next = lump[rows.column[entry]];
                if (next == NONE) {
                    lumped.addExit(rows.probability[entry]);
                } else {
                    lumped.add(next, rows.probability[entry]);
                }
            }
            lumped.finish();
        }
        Rows built = lumped.build();
        long work = (long) lumps + built.entries();
        return new Chain(built, Vectors.identity(lumps), work, chain.discount, chain.leak, chain.closed, values);
    }
}
