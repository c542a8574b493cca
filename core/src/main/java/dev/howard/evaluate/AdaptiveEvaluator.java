package dev.howard.evaluate;

import dev.howard.sparse.WorkerPool;
import java.util.function.BooleanSupplier;

/**
 * Chooses by the progress that it sees, and remembers its choice. In turn:
 *
 * <ol>
 *   <li>{@link TwoArraySweeps}, which are fastest where a chain mixes fast, or {@link ConjugateResiduals} if its rows are long;
 *   <li>when those turn out slow, the {@link KrylovEvaluator};
 *   <li>when that stalls, {@link Elimination}, if it costs no more than has been spent already;
 *   <li>{@link GaussSeidel} sweeps, which cannot fail.
 * </ol>
 *
 * <p>A small chain is eliminated at once.
 */
final class AdaptiveEvaluator implements Evaluator {
    /** Up to this many states, elimination beats the Krylov method even where it fills the matrix. */
    private static final int MOST_STATES_TO_ELIMINATE = 64;

    private static final int STALLS_TO_GIVE_UP = 2;

    private final BooleanSupplier stop;
    private final KrylovEvaluator krylov;
    private final TwoArraySweeps sweeps;
    private final ConjugateResiduals combined;

    private boolean sweeping = true;

    /** The calls in a row that elimination has served. */
    private int stalls;

    AdaptiveEvaluator(WorkerPool pool, BooleanSupplier stop) {
        this.stop = stop;
        this.combined = new ConjugateResiduals(pool, stop);
        this.krylov = new KrylovEvaluator(pool, stop);
        this.sweeps = new TwoArraySweeps(pool, stop, Integer.MAX_VALUE, true);
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (sweeping && chain.states > Elimination.MOST_STATES_UNORDERED) {
            Effort effort =
                    (ConjugateResiduals.suits(chain, accuracy) ? combined : sweeps).solve(chain, b, x, accuracy);
            sweeping = effort.reached();
            return effort;
        }
        if ((stalls >= STALLS_TO_GIVE_UP || chain.states <= MOST_STATES_TO_ELIMINATE) && eliminate(chain, b, x)) {
            return new Effort(1, true);
        }
        Effort effort = krylov.solve(chain, b, x, accuracy);
        if (effort.reached() || stop.getAsBoolean()) {
            stalls = 0;
            return effort;
        }
        double[] exact = new double[x.length];
        if (eliminate(chain, b, exact)) {
            System.arraycopy(exact, 0, x, 0, x.length);
            return new Effort(effort.sweeps() + 1, true);
        }
        return krylov.recover(effort, chain, b, x, accuracy);
    }

    private boolean eliminate(Chain chain, double[] b, double[] x) {
        long operations = krylov.limit * chain.work + (long) Math.pow(MOST_STATES_TO_ELIMINATE, 3);
        boolean solved = Elimination.solve(chain, b, new Unknowns.Doubles(x), operations, stop);
        stalls = solved ? stalls + 1 : 0;
        return solved;
    }
}
