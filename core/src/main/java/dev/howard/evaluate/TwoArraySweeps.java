package dev.howard.evaluate;

import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.BooleanSupplier;

/**
 * Two-array sweeps. Each adds one term of {@code b + Pb + PPb + ...}, and each term is the residual of the sum before
 * it. Where the chain mixes fast the terms soon become constant, and the rest of the series is then summed at once.
 */
final class TwoArraySweeps implements Evaluator {
    private final WorkerPool pool;
    private final BooleanSupplier stop;
    private final int limit;
    private final boolean givesUpEarly;
    /** The last two terms. */
    private double[][] terms = new double[2][0];

    /** Makes at most {@code limit} sweeps and, if it gives up early, stops when it sees that they converge slowly. */
    TwoArraySweeps(WorkerPool pool, BooleanSupplier stop, int limit, boolean givesUpEarly) {
        this.pool = pool;
        this.stop = stop;
        this.limit = limit;
        this.givesUpEarly = givesUpEarly;
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        terms = terms[0].length == b.length ? terms : new double[2][b.length];
        Range range = Range.union(pool.map(b.length, b.length, (from, to) -> {
            System.arraycopy(b, from, x, from, to - from);
            return accuracy.range(b, from, to);
        }));
        double norm = accuracy.norm(range, chain);
        double target = accuracy.target(norm);
        int sweeps = 1;
        for (boolean converging = true;
                norm > target && sweeps < limit && converging && !stop.getAsBoolean();
                sweeps++) {
            double[] term = sweeps == 1 ? b : terms[sweeps % 2];
            double[] next = terms[1 - sweeps % 2];
            range = Range.union(pool.map(b.length, chain.work, (from, to) -> {
                sweep(chain, term, next, x, from, to);
                return accuracy.range(next, from, to);
            }));
            double rate = accuracy.norm(range, chain) / norm;
            norm = accuracy.norm(range, chain);
            converging = !givesUpEarly || goOn(chain, sweeps, rate);
        }
        if (accuracy.ignoresConstants(chain) && norm <= target) {
            Vectors.shift(x, range.middle() * chain.discount / chain.leak, pool);
        }
        return new Effort(sweeps, norm <= target);
    }

    /** Whether more sweeps are worth making, when the last of so many has shrunk the residual at this rate. */
    static boolean goOn(Chain chain, int sweeps, double rate) {
        // The longer the rows, the more the other evaluators cost beside a sweep.
        double trialSweeps = 6 + (double) chain.work / Math.max(1, chain.states) / 4;
        return sweeps < trialSweeps || (rate < 1 - 1 / trialSweeps && sweeps < 20 * trialSweeps);
    }

    private static void sweep(Chain chain, double[] term, double[] next, double[] x, int from, int to) {
        for (int state = from; state < to; state++) {
            next[state] = chain.times(state, term);
            x[state] += next[state];
        }
    }
}
