package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.method.Status;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import java.math.BigDecimal;

/** Drives the blocks of a cluster until each has its answer. */
public final class BlockSolver {
    private final Cluster cluster;
    private final Tolerance tolerance;
    private final Run run;

    /** It has the discount, and no states. */
    private final SparseProblem problem;

    private BlockSolver(Cluster cluster, BigDecimal discount, Tolerance tolerance, Run run) {
        this.cluster = cluster;
        this.tolerance = tolerance;
        this.run = run;
        problem = SparseProblem.discounted(new ChoicesBuilder(0, 0, 0).build(0), discount);
    }

    /** Whether an objective can be solved block by block. The others need the graph of the whole model. */
    public static boolean handles(Objective objective) {
        return objective.criterion() == Criterion.DISCOUNTED
                || (objective.horizon().isPresent() && objective.target().isEmpty());
    }

    /**
     * Solves pieces that have the objective's rewards, or minus its costs.
     *
     * @param done the status if the tolerance is met
     */
    public static Status solve(Cluster cluster, Objective objective, double tolerance, Run run, Status done) {
        BlockSolver coordinator = new BlockSolver(cluster, objective.exactDiscount(), new Tolerance(tolerance, 1), run);
        boolean met = objective.horizon().isPresent()
                ? coordinator.induct(objective.horizon().getAsInt())
                : cluster.blocks() == 1 ? coordinator.finish() : coordinator.iterate();
        return met ? done : run.monitor().shortfall();
    }

    /** MacQueen's bounds as a rule, and bounds by state where those drown in the rounding of the largest values. */
    private boolean iterate() {
        Residual last = new Steps(cluster, problem, tolerance, run).run();
        UniformBounds bounds = UniformBounds.of(problem, last);
        double largest = last.backup().shifted(bounds.shift()).size() - bounds.radius();
        boolean met = conclude(bounds, largest);
        if (met || !last.isFinite()) {
            return met;
        }
        // The values lack no more than the radius. Each side may use a quarter of what the smallest value allows.
        double share = tolerance.allowed(0, largest) / 4 / bounds.radius();
        Tolerance fine = new Tolerance(Math.min(0.1, share), Double.POSITIVE_INFINITY);
        for (Side side : Side.values()) {
            if (!run.mustStop()) {
                cluster.change(shard -> shard.narrowing(side));
                met = conclude(UniformBounds.of(problem, new Steps(cluster, problem, fine, run).run()), largest);
            }
        }
        return met;
    }

    /** A model of one block is solved as any stored one is. */
    private boolean finish() {
        BlockReport report = cluster.step(new BlockStep(Work.FINISH, true, AndersonWeights.last(0), 0, tolerance));
        run.report(report.round(0, report.residual.noise()));
        return report.finished;
    }

    /** Backward induction. Each step adds its rounding to the discounted error of the values that it starts from. */
    private boolean induct(int steps) {
        double error = 0;
        double largest = 0;
        int done = 0;
        try {
            for (; done < steps && (done == 0 || !run.mustStop()); done++) {
                BlockReport report =
                        cluster.step(new BlockStep(Work.BACK_UP, true, AndersonWeights.last(0), 0, tolerance));
                error = (problem.discount() * error + report.residual.noise()) * (1 + 8 * Choices.ROUNDOFF);
                largest = report.residual.backup().size();
                run.report(report.round(1, Double.POSITIVE_INFINITY));
            }
        } catch (Cluster.Abandoned e) {
            error = Double.POSITIVE_INFINITY;
        }
        boolean proven = done == steps && Double.isFinite(error);
        return conclude(new UniformBounds(0, proven ? error : Double.POSITIVE_INFINITY), largest - error);
    }

    private boolean conclude(UniformBounds bounds, double largest) {
        Tolerance wanted = tolerance;
        double least = largest > 0 ? largest : 0;
        return cluster.change(shard -> shard.concluded(bounds, wanted, least)).finished;
    }
}
