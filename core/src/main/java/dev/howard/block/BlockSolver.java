package dev.howard.block;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.iterate.BackwardInduction;
import dev.howard.iterate.SpanRule;
import dev.howard.method.Status;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;

/** Drives the blocks of a cluster until each has its answer. */
public record BlockSolver(Cluster cluster, Tolerance tolerance, Run run) {

    /** Whether an objective can be solved block by block, on a model that suits it. The others need the whole graph. */
    public static boolean handles(Objective objective) {
        return objective.criterion() != Criterion.REACH
                && !objective.isSoft()
                && (objective.horizon().isEmpty() || objective.target().isEmpty());
    }

    /**
     * Solves blocks that have the objective's rewards, or minus its costs.
     *
     * @param done the status if the tolerance is met
     * @throws NeedsWholeModel if a sum without a discount, or an average, needs the graph of this model
     */
    public static Status solve(Cluster cluster, Objective objective, double tolerance, Run run, Status done) {
        BlockSolver solver = new BlockSolver(cluster, new Tolerance(tolerance, 1), run);
        ProblemKind kind = ProblemKind.of(objective.exactDiscount());
        double excess;
        if (objective.horizon().isPresent()) {
            excess = solver.overHorizon(objective.horizon().getAsInt(), kind);
        } else if (kind instanceof Discounted discounted) {
            excess = cluster.blocks() == 1 ? solver.asStored() : solver.discounted(discounted);
        } else {
            UndiscountedBlocks blocks = new UndiscountedBlocks(solver);
            excess = objective.criterion() == Criterion.AVERAGE ? blocks.average() : blocks.shortestPath();
        }
        return excess <= 1 ? done : run.monitor().shortfall();
    }

    /** {@link UniformBounds} as a rule, and bounds by state where the rounding of the largest values keeps those too wide. */
    private double discounted(Discounted kind) {
        Residual last = operator(kind).iterate(new SpanRule(kind, tolerance));
        UniformBounds bounds = UniformBounds.of(kind, last);
        double largest = last.backup().shifted(bounds.shift()).size() - bounds.radius();
        double excess = conclude(bounds, largest);
        if (excess <= 1 || !last.isFinite()) {
            return excess;
        }
        // The values lack no more than the radius. Each side may use a quarter of what the smallest value allows.
        double share = tolerance.allowed(0, largest) / 4 / bounds.radius();
        Tolerance fine = new Tolerance(Math.min(0.1, share), Double.POSITIVE_INFINITY);
        for (Side side : Side.values()) {
            if (!run.mustStop()) {
                cluster.change(block -> block.narrowing(side));
                excess = conclude(UniformBounds.of(kind, operator(kind).iterate(new SpanRule(kind, fine))), largest);
            }
        }
        return excess;
    }

    /** For a model of one block. */
    private double asStored() {
        BlockReport report = step(Work.FINISH, 0, 0);
        run.report(0, 0, 0, report.residual().noise());
        return report.excess();
    }

    private double overHorizon(int steps, ProblemKind kind) {
        BlockOperator operator = operator(kind);
        double error;
        try {
            error = BackwardInduction.run(steps, kind.discount(), _ -> operator, _ -> {}, run);
        } catch (Run.Abandoned _) {
            error = Double.POSITIVE_INFINITY;
        }
        double largest = steps == 0 ? 0 : operator.last().values().size();
        return conclude(new UniformBounds(0, error), largest - error);
    }

    private BlockOperator operator(ProblemKind kind) {
        return new BlockOperator(this, kind, new Perturbation(0, 0));
    }

    /** One undamped step from the last results. */
    BlockReport step(Work work, double tie, double bonus) {
        return cluster.step(new BlockStep(work, Anderson.Weights.last(0), tie, new Perturbation(bonus, 0), tolerance));
    }

    /**
     * Gives each block its answer, and returns the worst {@linkplain Tolerance#excess excess}.
     *
     * @param largest a size that some value has at least
     */
    double conclude(UniformBounds bounds, double largest) {
        Tolerance wanted = tolerance;
        double least = largest > 0 ? largest : 0;
        return cluster.change(block -> block.concluded(bounds, wanted, least)).excess();
    }
}
