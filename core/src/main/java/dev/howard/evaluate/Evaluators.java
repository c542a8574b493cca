package dev.howard.evaluate;

import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.ModelException;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WideVector;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes evaluators. Each serves one problem and one caller, and cuts its work short once {@code stop} is true. */
public final class Evaluators {
    /** About a minute's worth. */
    private static final long MOST_OPERATIONS = 40_000_000_000L;

    private static final int MOST_SWEEPS_IN_ONE_CALL = 1000;

    private Evaluators() {}

    /**
     * The evaluator of a run. For modified policy iteration and value iteration it makes at most their number of sweeps. Any other
     * works until the accuracy is reached, or returns early to be called again.
     */
    public static Evaluator of(Choices choices, Run run) {
        WorkerPool pool = run.pool();
        BooleanSupplier stop = run.monitor()::isOutOfTime;
        boolean truncated = run.isTruncated();
        int sweeps = !truncated ? MOST_SWEEPS_IN_ONE_CALL : run.method() == Method.VALUE ? 1 : run.sweeps();
        return switch (truncated && run.evaluation() == Evaluation.AUTO ? Evaluation.SWEEP : run.evaluation()) {
            case AUTO ->
                choices.sharesRows()
                        ? new LumpedEvaluator(new AdaptiveEvaluator(pool, stop), pool)
                        : new AdaptiveEvaluator(pool, stop);
            case SWEEP -> new TwoArraySweeps(pool, stop, sweeps, false);
            case IN_PLACE -> new GaussSeidel(stop, sweeps);
            case KRYLOV -> krylov(pool, stop);
            case DIRECT -> direct(stop);
        };
    }

    /** The evaluator that chooses its method by the progress that it sees, on one thread. */
    public static Evaluator adaptive(BooleanSupplier stop) {
        return new AdaptiveEvaluator(WorkerPool.SERIAL, stop);
    }

    /**
     * What solves {@code x = b + P x} for a process without choices and any {@code b}, by elimination, with all the digits of the differences.
     * Null if it would fill in too much, or was stopped.
     */
    public static @Nullable Function<double[], WideVector> exact(Choices process, BooleanSupplier stop) {
        PolicyRows rows = new PolicyRows(process, WorkerPool.SERIAL);
        rows.follow(process.firstPairs(), WorkerPool.SERIAL);
        Chain chain = new Chain(SparseProblem.shortestPath(process), rows, new double[0]);
        Elimination factors = stop.getAsBoolean() ? null : Elimination.of(chain, MOST_OPERATIONS / 20, stop);
        return factors == null
                ? null
                : b -> {
                    WideVector x = new WideVector(b.length);
                    factors.solve(b, new Unknowns.Wide(x));
                    return x;
                };
    }

    private static Evaluator krylov(WorkerPool pool, BooleanSupplier stop) {
        KrylovEvaluator krylov = new KrylovEvaluator(pool, stop);
        return (chain, b, x, accuracy) -> krylov.recover(krylov.solve(chain, b, x, accuracy), chain, b, x, accuracy);
    }

    /** Throws {@link ModelException} for a chain that would fill in too much. */
    private static Evaluator direct(BooleanSupplier stop) {
        return (chain, b, x, accuracy) -> {
            Elimination factors = Elimination.of(chain, MOST_OPERATIONS, stop);
            if (factors != null) {
                factors.solve(b, new Unknowns.Doubles(x));
                return new Effort(1, true);
            }
            if (stop.getAsBoolean()) {
                Arrays.fill(x, 0);
                return new Effort(1, false);
            }
            throw new ModelException("direct evaluation declines this model: eliminating its " + chain.states
                    + " states would fill in too much of the matrix. Use the auto or the krylov evaluation");
        };
    }
}
