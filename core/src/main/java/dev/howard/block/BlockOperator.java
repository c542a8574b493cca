package dev.howard.block;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.operator.BellmanOperator;
import dev.howard.operator.BellmanOperator.Pass;
import dev.howard.sparse.ProblemKind;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The Bellman operator of a model in blocks. A pass is one step of the cluster, in which each block also works out where its
 * values would go next. {@link #advance} and {@link #evaluate} say what to make of that, and the next step carries it out.
 */
final class BlockOperator implements BellmanOperator {
    final Acceleration acceleration;

    private final BlockSolver solver;
    private final Perturbation perturbation;
    private @Nullable BlockReport last;

    BlockOperator(BlockSolver solver, ProblemKind kind, Perturbation perturbation) {
        this.solver = solver;
        this.perturbation = perturbation;
        acceleration = new Acceleration(kind, solver.cluster().depth());
    }

    /** All states have the same tie. */
    @Override
    public Pass improve(IntToDoubleFunction tie) {
        BlockReport report = step(tie.applyAsDouble(0));
        return new Pass(report.changed(), report.residual());
    }

    @Override
    public Residual residual() {
        return step(BlockStep.KEEP_POLICY).residual();
    }

    /** Takes further steps only where one with the policy's transitions alone is much cheaper than one that improves. */
    @Override
    public Effort evaluate(Accuracy accuracy) {
        if (last == null) {
            return new Effort(0, false);
        }
        double enough = accuracy.target(last.residual().change().radius());
        acceleration.observe(last);
        if (!solver.cluster().evaluatesCheaply()) {
            return new Effort(0, false);
        }
        acceleration.restart();
        int sweeps = 0;
        boolean reached;
        do {
            Residual residual = residual();
            acceleration.observe(last());
            reached = residual.change().radius() <= Math.max(enough, residual.noise());
            sweeps++;
        } while (!reached
                && !acceleration.isStalled(last().residual())
                && !solver.run().mustStop());
        acceleration.restart();
        return new Effort(sweeps, reached);
    }

    @Override
    public void advance() {
        acceleration.start = AndersonWeights.last(0);
    }

    /** The report of the last step. */
    BlockReport last() {
        return Objects.requireNonNull(last);
    }

    private BlockReport step(double tie) {
        last = solver.cluster()
                .step(new BlockStep(acceleration.work, acceleration.start, tie, perturbation, solver.tolerance()));
        return last;
    }
}
