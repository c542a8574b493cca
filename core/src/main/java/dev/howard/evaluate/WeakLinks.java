package dev.howard.evaluate;

import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.BooleanSupplier;

/**
 * Solves a chain by elimination without its weak links, which leaves little fill where it is nearly decomposable: where groups of
 * states are left once in a million steps, say. What remains is the chain of the jumps between groups, for {@link ConjugateResiduals}.
 */
record WeakLinks(WorkerPool pool, BooleanSupplier stop) {
    /** A weak link has less than this share of its state's likeliest move. */
    private static final double MOST_SHARE = 1e-3;

    // The operations that elimination may take, in sweeps: enough for a line of states, for small groups, and to order
    // those first.
    static final int FOR_A_LINE = 3;
    private static final int FOR_GROUPS = 30;
    static final int FOR_ORDERING = 150;

    /** It gives up at once if elimination would take more operations than so many sweeps. */
    Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy, int sweeps) {
        Chain strong = sweeps == FOR_A_LINE ? chain : strongPart(chain);
        Elimination banded = Elimination.inGivenOrder(strong, Math.min(sweeps, FOR_GROUPS) * chain.work, stop);
        Elimination factors =
                banded == null && sweeps > FOR_GROUPS ? Elimination.of(strong, sweeps * chain.work, stop) : banded;
        if (factors == null) {
            return new Effort(1, false);
        }
        if (strong.work == chain.work) {
            factors.solve(b, new Unknowns.Doubles(x));
            return new Effort(1, true);
        }
        return new ConjugateResiduals(pool, stop).solve(chain, b, x, accuracy, residual -> {
            double[] direction = new double[residual.length];
            factors.solve(residual, new Unknowns.Doubles(direction));
            return direction;
        });
    }

    /** In it, a weak link ends the process. */
    private static Chain strongPart(Chain chain) {
        RowsBuilder rows = new RowsBuilder(chain.states, chain.states);
        double[] deficit = new double[chain.states];
        long work = chain.work;
        for (int state = 0; state < chain.states; state++) {
            double most = 0;
            for (int k = chain.begin(state); k < chain.end(state); k++) {
                most = chain.rows.column[k] == state ? most : Math.max(most, chain.rows.probability[k]);
            }
            deficit[state] = chain.deficit(state);
            for (int k = chain.begin(state); k < chain.end(state); k++) {
                if (chain.rows.column[k] != state && chain.rows.probability[k] < MOST_SHARE * most) {
                    deficit[state] += chain.rows.probability[k];
                    work--;
                } else {
                    rows.add(chain.rows.column[k], chain.rows.probability[k]);
                }
            }
            rows.finish();
        }
        return new Chain(chain, rows.build(), Vectors.identity(chain.states), deficit, chain.values, work);
    }
}
