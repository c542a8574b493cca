package dev.howard.block;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.iterate.PolicyIteration;
import dev.howard.iterate.Schedule;
import dev.howard.iterate.SpanRule;
import dev.howard.iterate.StallDetector;
import dev.howard.iterate.StoppingRule;
import dev.howard.operator.BellmanOperator;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The Bellman operator of a model in blocks. A pass is one step of the cluster, in which each block also works out where its
 * values would go next. {@link #advance} and {@link #evaluate} say what to make of that, and the next step carries it out.
 */
final class BlockOperator implements BellmanOperator {
    /** The share of the residual that an evaluation leaves. */
    private static final double MOST_LEFT = 0.03;

    /** So many rounds that get no nearer, with exact evaluations, show that rounding is in the way. */
    private static final int MOST_IDLE_ROUNDS = 12;

    final Acceleration acceleration;

    private final BlockSolver solver;
    private final Perturbation perturbation;
    private @Nullable BlockReport last;

    BlockOperator(BlockSolver solver, ProblemKind kind, Perturbation perturbation) {
        this.solver = solver;
        this.perturbation = perturbation;
        acceleration = new Acceleration(
                kind, solver.cluster().blocks(), solver.cluster().depth());
    }

    /** Inexact policy iteration, until the rule is met or cannot be. Returns what the last improving step showed. */
    Residual iterate(SpanRule rule) {
        Schedule inexact = new Schedule() {
            private long sweeps;

            @Override
            public long evaluate(long changed, StallDetector progress) {
                Accuracy accuracy = rule.accuracy(changed == 0 ? 0 : progress.tightened(MOST_LEFT), 1);
                sweeps = BlockOperator.this.evaluate(accuracy).sweeps();
                return sweeps;
            }

            @Override
            public boolean isFinished(StoppingRule stoppingRule, long changed, StallDetector progress) {
                boolean halted =
                        rule.isOutOfReach() || (sweeps > 0 && changed == 0 && progress.idle() >= MOST_IDLE_ROUNDS);
                // A step that solves its block takes differences of values, and so has less noise.
                acceleration.wantsSolving |= halted;
                return rule.isMet()
                        || acceleration.isStalled(rule.residual())
                        || (halted && acceleration.work == Work.SOLVE);
            }
        };
        try {
            PolicyIteration.run(this, inexact, rule, solver.run());
        } catch (Run.Abandoned _) {
            // All blocks are as they were after the last step.
        }
        return rule.residual();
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
        Residual residual;
        boolean reached;
        do {
            residual = residual();
            acceleration.observe(last());
            reached = residual.change().radius() <= Math.max(enough, residual.noise());
            sweeps++;
        } while (!reached && !acceleration.isStalled(residual) && !solver.run().mustStop());
        acceleration.restart();
        return new Effort(sweeps, reached);
    }

    @Override
    public void advance() {
        acceleration.start = Anderson.Weights.last(0);
    }

    /** The report of the last step. */
    BlockReport last() {
        return Objects.requireNonNull(last);
    }

    private BlockReport step(double tie) {
        BlockStep step = new BlockStep(acceleration.work, acceleration.start, tie, perturbation, solver.tolerance());
        last = solver.cluster().step(step);
        return last;
    }
}
