package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Tolerance;
import dev.howard.iterate.SpanRule;
import dev.howard.run.Run;
import dev.howard.sparse.SparseProblem;

/** Policy iteration by steps of a cluster: improve, and evaluate in between where that is cheaper. */
final class Steps {
    /** The share of the residual that an evaluation leaves. */
    private static final double ROUGH = 0.03;

    /** So many rounds that get no nearer, with exact evaluations, show that rounding is in the way. */
    private static final int IDLE_ROUNDS = 12;

    private final Cluster cluster;
    private final SparseProblem problem;
    private final Tolerance tolerance;
    private final Run run;
    private final SpanRule goal;
    private final Course course;

    Steps(Cluster cluster, SparseProblem problem, Tolerance tolerance, Run run) {
        this.cluster = cluster;
        this.problem = problem;
        this.tolerance = tolerance;
        this.run = run;
        goal = new SpanRule(problem, tolerance);
        course = new Course(problem, cluster.depth());
    }

    /** Goes on until MacQueen's bounds meet the tolerance, or cannot. Returns what the last improving step showed. */
    Residual run() {
        try {
            iterate();
            return goal.residual();
        } catch (Cluster.Abandoned e) {
            return goal.residual();
        }
    }

    private void iterate() {
        double least = Double.POSITIVE_INFINITY;
        int idle = 0;
        long sweeps = 0;
        while (true) {
            boolean precise = course.work == Work.SOLVE;
            BlockReport report = cluster.step(new BlockStep(course.work, true, course.start, goal.tie(0), tolerance));
            goal.observe(report.residual);
            run.report(report.round(sweeps, goal.bound()));
            course.observe(report);
            idle = goal.distance() < least ? 0 : idle + 1;
            least = Math.min(least, goal.distance());
            boolean halted = goal.isOutOfReach() || (sweeps > 0 && idle >= IDLE_ROUNDS && report.changed == 0);
            if (goal.isMet() || (halted && precise) || course.isStalled(report) || run.mustStop()) {
                return;
            }
            if (halted) {
                // A pass that solves its block takes differences of values, and so has less noise.
                course.solveFrom(report);
            }
            if (cluster.evaluatesCheaply()) {
                double share = report.changed == 0 ? 0 : Math.scalb(ROUGH, -Math.max(0, idle - 2));
                sweeps = evaluate(share * goal.distance());
            }
        }
    }

    /** Takes steps with the policy held still, until the residual is so small or as small as is needed. */
    private long evaluate(double enough) {
        SpanRule evaluation = new SpanRule(problem, tolerance);
        course.turn();
        long sweeps = 0;
        BlockReport report;
        do {
            report = cluster.step(new BlockStep(course.work, false, course.start, 0, tolerance));
            evaluation.observe(report.residual);
            course.observe(report);
            sweeps++;
        } while (evaluation.distance() > enough
                && !evaluation.isEvaluated(0.5)
                && !course.isStalled(report)
                && !run.mustStop());
        course.turn();
        return sweeps;
    }
}
