package dev.howard.operator;

import dev.howard.certify.Residual;
import dev.howard.certify.Side;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/** The operator of one step of a horizon with intervals. It moves upper bounds on, and never evaluates a policy. */
public final class RobustStep implements BellmanOperator {
    private final Intervals intervals;
    private final Guess guess;
    private final WorkerPool pool;
    private final Consumer<double[]> boundary;
    private final double[] backup;

    /** {@code boundary} writes into each backup what the equation does not give. */
    public RobustStep(Intervals intervals, Guess guess, WorkerPool pool, Consumer<double[]> boundary) {
        this.intervals = intervals;
        this.guess = guess;
        this.pool = pool;
        this.boundary = boundary;
        backup = new double[guess.values().length];
    }

    @Override
    public Pass improve(IntToDoubleFunction tie) {
        int[] before = guess.policy().clone();
        intervals.backUp(Side.UPPER, guess.values(), guess.policy(), backup, pool);
        boundary.accept(backup);
        SparseProblem problem = new SparseProblem(intervals.choices(), intervals.kind());
        return new Pass(
                Vectors.differences(before, guess.policy()),
                Residual.measure(problem, guess.values(), backup, 0, new double[backup.length], pool));
    }

    @Override
    public Residual residual() {
        throw new UnsupportedOperationException("a step of a horizon is only improved");
    }

    @Override
    public Effort evaluate(Accuracy accuracy) {
        throw new UnsupportedOperationException("a step of a horizon is only improved");
    }

    @Override
    public void advance() {
        System.arraycopy(backup, 0, guess.values(), 0, backup.length);
    }
}
