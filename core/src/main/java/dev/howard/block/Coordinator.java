package dev.howard.block;

import dev.howard.block.Order.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.iterate.Run;
import dev.howard.iterate.SpanGoal;
import dev.howard.kernel.Choices;
import dev.howard.kernel.ChoicesBuilder;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Range;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;

/** Steps the blocks of a cluster until their passes together prove the tolerance. */
public final class Coordinator {
    /** The share of the residual that an evaluation leaves. */
    private static final double ROUGH = 0.03;

    /** So many rounds that get no nearer, with exact evaluations, show that rounding is in the way. */
    private static final int IDLE_ROUNDS = 12;

    private final Cluster cluster;
    private final Tolerance tolerance;
    private final Run run;

    /** It has the discount, and no states. */
    private final Problem problem;

    /**
     * What was proven of the last improving step.
     *
     * @param met whether the tolerance was
     */
    public record Verdict(UniformBounds bounds, boolean met) {
        /** Why the run ended, which solved or else evaluated. */
        public Status status(boolean evaluated, Run run) {
            return !met ? run.monitor().shortfall() : evaluated ? Status.EVALUATED : Status.OPTIMAL;
        }
    }

    private Coordinator(Cluster cluster, double discount, Tolerance tolerance, Run run) {
        this.cluster = cluster;
        this.tolerance = tolerance;
        this.run = run;
        problem = Problem.discounted(new ChoicesBuilder(0, 0, 0).build(0), discount);
    }

    /** Whether an objective can be solved block by block. The others need the graph of the whole model. */
    public static boolean handles(Objective objective) {
        return objective.criterion() == Criterion.DISCOUNTED
                || (objective.horizon().isPresent() && objective.target().isEmpty());
    }

    /** The pieces must be in the units of the objective: its rewards, or minus its costs. */
    public static Verdict solve(Cluster cluster, Objective objective, double tolerance, Run run) {
        Coordinator coordinator = new Coordinator(cluster, objective.discount(), new Tolerance(tolerance, 1), run);
        if (objective.horizon().isPresent()) {
            return coordinator.induct(objective.horizon().getAsInt());
        }
        return cluster.blocks() == 1 ? coordinator.finish() : coordinator.iterate();
    }

    private Verdict iterate() {
        SpanGoal goal = new SpanGoal(problem, tolerance);
        Course course = new Course(problem, cluster.depth());
        double least = Double.POSITIVE_INFINITY;
        int idle = 0;
        long sweeps = 0;
        while (true) {
            boolean precise = course.work == Work.SOLVE;
            Report report = cluster.step(new Order(course.work, true, course.start, goal.tie(0), tolerance));
            goal.observe(report.residual);
            report(report, sweeps, goal.bound());
            course.observe(report);
            idle = goal.distance() < least ? 0 : idle + 1;
            least = Math.min(least, goal.distance());
            boolean halted = goal.isOutOfReach() || (sweeps > 0 && idle >= IDLE_ROUNDS && report.changed == 0);
            if (goal.isMet() || (halted && precise) || course.isStalled(report) || run.mustStop()) {
                return new Verdict(UniformBounds.of(problem, report.residual), goal.isMet());
            }
            if (halted) {
                // A pass that solves its block takes differences of values, and so has less noise.
                course.solveFrom(report);
            }
            if (cluster.evaluatesCheaply()) {
                double share = report.changed == 0 ? 0 : Math.scalb(ROUGH, -Math.max(0, idle - 2));
                sweeps = evaluate(course, share * goal.distance());
            }
        }
    }

    /** Takes steps with the policy held still, until the residual is so small or as small as is needed. */
    private long evaluate(Course course, double enough) {
        SpanGoal goal = new SpanGoal(problem, tolerance);
        course.turn();
        long sweeps = 0;
        Report report;
        do {
            report = cluster.step(new Order(course.work, false, course.start, 0, tolerance));
            goal.observe(report.residual);
            course.observe(report);
            sweeps++;
        } while (goal.distance() > enough
                && !goal.isEvaluated(0.5)
                && !course.isStalled(report)
                && !run.auxiliary().mustStop());
        course.turn();
        return sweeps;
    }

    /** A model of one block is solved as any stored one is, with bounds by state where they are needed. */
    private Verdict finish() {
        Report report = cluster.step(new Order(Work.FINISH, true, Mixture.last(0), 0, tolerance));
        report(report, 0, report.residual.noise());
        return new Verdict(new UniformBounds(0, report.residual.noise()), report.finished);
    }

    /** Backward induction. Each step adds its rounding to the discounted error of the values that it starts from. */
    private Verdict induct(int steps) {
        double error = 0;
        Range values = Range.ZERO;
        for (int step = 1; step <= steps; step++) {
            Report report = cluster.step(new Order(Work.BACK_UP, true, Mixture.last(0), 0, tolerance));
            Residual residual = report.residual;
            error = (problem.discount() * error + residual.noise()) * (1 + 8 * Choices.ROUNDOFF);
            values = residual.backup();
            report(report, 1, Double.POSITIVE_INFINITY);
            if (!residual.isFinite() || (step < steps && run.mustStop())) {
                return new Verdict(new UniformBounds(0, Double.POSITIVE_INFINITY), false);
            }
        }
        UniformBounds bounds = new UniformBounds(0, error);
        return new Verdict(bounds, tolerance.allows(error, values));
    }

    private void report(Report report, long sweeps, double bound) {
        int changed = (int) Math.min(report.changed, Integer.MAX_VALUE);
        run.report(new Round(changed, sweeps, report.residual.change().size(), bound));
    }
}
