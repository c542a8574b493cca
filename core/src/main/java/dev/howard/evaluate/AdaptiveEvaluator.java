package dev.howard.evaluate;

import dev.howard.sparse.WorkerPool;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses by the progress that it sees, and remembers its choice. In turn:
 *
 * <ol>
 *   <li>{@link TwoArraySweeps}, which are fastest where a chain mixes fast, or {@link ConjugateResiduals} if its rows are long,
 *       or {@link DeflatedSweeps} if its steps differ in time;
 *   <li>when those turn out slow, the {@link KrylovEvaluator};
 *   <li>when that is slow, {@link WeakLinks}, if the chain is thin or nearly decomposable;
 *   <li>when it stalls, {@link Elimination}, if it costs no more than has been spent already;
 *   <li>{@link GaussSeidel} sweeps, which cannot fail.
 * </ol>
 *
 * <p>A small chain is eliminated at once.
 */
final class AdaptiveEvaluator implements Evaluator {
    /** Up to this many states, elimination beats the Krylov method even where it fills the matrix. */
    private static final int MOST_STATES_TO_ELIMINATE = 64;

    private static final int STALLS_TO_GIVE_UP = 2;

    /** With a stronger discount, the Krylov method is never slow for long. */
    private static final double MOST_LEAK_FOR_DIRECT = 2e-4;

    private final BooleanSupplier stop;
    private final KrylovEvaluator krylov;
    private final TwoArraySweeps sweeps;
    private final ConjugateResiduals combined;

    private final WeakLinks weakLinks;
    private final WorkerPool pool;
    private @Nullable DeflatedSweeps deflated;
    private boolean deflating = true;
    private boolean sweeping = true;
    /** What {@link #weakLinks} may spend in the next call. */
    private int allowance = WeakLinks.FOR_A_LINE;

    /** The sweeps in one call of the Krylov method that earn {@link #weakLinks} a trial. */
    private long patience = 80;

    /** The calls in a row that elimination has served. */
    private int stalls;

    AdaptiveEvaluator(WorkerPool pool, BooleanSupplier stop) {
        this.pool = pool;
        this.stop = stop;
        this.weakLinks = new WeakLinks(pool, stop);
        this.combined = new ConjugateResiduals(pool, stop);
        this.krylov = new KrylovEvaluator(pool, stop);
        this.sweeps = new TwoArraySweeps(pool, stop, Integer.MAX_VALUE, true);
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (sweeping && chain.states > Elimination.MOST_STATES_UNORDERED) {
            Effort effort = sweep(chain, b, x, accuracy);
            sweeping = effort.reached();
            return effort;
        }
        if (allowance > 0 && chain.leak <= MOST_LEAK_FOR_DIRECT && chain.states > MOST_STATES_TO_ELIMINATE) {
            Effort effort = weakLinks.solve(chain, b, x, accuracy, allowance);
            if (effort.reached()) {
                return effort;
            }
            patience *= allowance == WeakLinks.FOR_A_LINE ? 1 : 4;
            allowance = 0;
        }
        if ((stalls >= STALLS_TO_GIVE_UP || chain.states <= MOST_STATES_TO_ELIMINATE) && eliminate(chain, b, x)) {
            return new Effort(1, true);
        }
        Effort effort = krylov.solve(chain, b, x, accuracy);
        allowance = effort.sweeps() > patience ? WeakLinks.FOR_ORDERING : 0;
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

    private Effort sweep(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (ConjugateResiduals.suits(chain, accuracy)) {
            return combined.solve(chain, b, x, accuracy);
        }
        if (deflating && DeflatedSweeps.suits(chain)) {
            if (deflated == null || deflated.states() != chain.states) {
                deflated = new DeflatedSweeps(chain.states, pool, stop);
            }
            Effort effort = deflated.solve(chain, b, x, accuracy);
            if (effort != null) {
                return effort;
            }
            deflating = false;
            deflated = null;
        }
        return sweeps.solve(chain, b, x, accuracy);
    }

    private boolean eliminate(Chain chain, double[] b, double[] x) {
        long operations = krylov.limit * chain.work + (long) Math.pow(MOST_STATES_TO_ELIMINATE, 3);
        Elimination factors = Elimination.of(chain, operations, stop);
        if (factors != null) {
            factors.solve(b, new Unknowns.Doubles(x));
        }
        stalls = factors != null ? stalls + 1 : 0;
        return factors != null;
    }
}
