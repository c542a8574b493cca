package dev.howard.evaluate;

import dev.howard.evaluate.BiCgStab.Convergence;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * {@link BiCgStab}, with the preconditioner that it has seen to be faster. {@link SymmetricGaussSeidel} sweeps serve most chains.
 * Where they are slow, {@link Multilevel} cycles get a trial, and stay for as long as they beat the sweeps' pace.
 */
final class KrylovEvaluator implements Evaluator {
    /** The sweeps for each digit that cycles, with the building of their levels, can be expected to beat. */
    private static final int MOST_SWEEPS_A_DIGIT = 40;

    /** The first digits often come late, so the pace is judged over no fewer than these. */
    private static final double LEAST_DIGITS = 1.5;

    /** The order and the coarser levels are kept until this share of the states has changed its row. */
    private static final double MOST_CHANGED_SHARE = 0.01;

    private final WorkerPool pool;
    private final BooleanSupplier stop;

    /** The most sweeps in one call. */
    int limit = 200;

    private @Nullable BiCgStab method;

    /** The chain that gave the order, and the one in the splitting. Null after a call that fell short. */
    private @Nullable Chain ordered;

    private @Nullable Chain loaded;
    private @Nullable Multilevel levels;

    // The sweeps for each digit, when each preconditioner was last used; 0 before that.
    private double paceOfSweeps;
    private double paceOfCycles;

    /** The best that sweeps have done, doubled for each use since. One awkward chain must not rule them out for good. */
    private double bestPaceOfSweeps = Double.POSITIVE_INFINITY;

    KrylovEvaluator(WorkerPool pool, BooleanSupplier stop) {
        this.pool = pool;
        this.stop = stop;
    }

    /** After a call that fell short: allows the next more sweeps, and sweeps in place if this one got nowhere. */
    Effort recover(Effort effort, Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (effort.reached()) {
            return effort;
        }
        limit = Math.min(3 * limit, 1 << 14);
        if (!Vectors.isZero(x)) {
            return effort;
        }
        Effort more = new GaussSeidel(stop, limit).solve(chain, b, x, accuracy);
        return new Effort(effort.sweeps() + more.sweeps(), more.reached());
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        BiCgStab solver = load(chain);
        solver.start(b, accuracy);
        double digits = Math.max(LEAST_DIGITS, -Math.log10(accuracy.reduction()));
        int sweeps = 0;
        boolean reached = false;
        if (paceOfCycles == 0 || paceOfSweeps <= paceOfCycles || 2 * bestPaceOfSweeps < paceOfCycles) {
            int allowed = (int) Math.min(limit, Math.max(MOST_SWEEPS_A_DIGIT, paceOfCycles) * digits);
            Convergence progress = solver.iterate(solver.symmetric, allowed);
            paceOfSweeps = progress.pace(0);
            bestPaceOfSweeps = Math.min(paceOfSweeps, 2 * bestPaceOfSweeps);
            sweeps = progress.sweeps();
            reached = progress.reached();
        }
        if (!reached && paceOfCycles < paceOfSweeps && !stop.getAsBoolean()) {
            int building = levels == null ? Multilevel.COST_OF_BUILDING : 0;
            levels = levels == null ? new Multilevel(chain, solver.system, (double) chain.work) : levels;
            Convergence progress = solver.iterate(levels, (int) Math.max(limit, MOST_SWEEPS_A_DIGIT * digits));
            paceOfCycles = progress.pace(building);
            sweeps += building + progress.sweeps();
            reached = progress.reached();
        }
        solver.finish(x);
        if (!reached) {
            ordered = loaded = null;
        }
        return new Effort(sweeps, reached);
    }

    /** Lays the chain out, with as much of the last one's layout as still fits. */
    private BiCgStab load(Chain chain) {
        if (method == null || method.system.states != chain.states) {
            method = new BiCgStab(new Splitting(chain, pool), stop);
        }
        if (ordered == null || chain.changesSince(ordered) > MOST_CHANGED_SHARE * chain.states) {
            method.system.arrange(ValueOrder.descending(chain.values, pool));
            ordered = chain;
            loaded = null;
        }
        if (loaded == null || chain.leak != loaded.leak) {
            levels = null;
        }
        if (loaded == null || chain.changesSince(loaded) > 0 || chain.leak != loaded.leak) {
            method.system.load(chain);
            loaded = chain;
        }
        return method;
    }
}
