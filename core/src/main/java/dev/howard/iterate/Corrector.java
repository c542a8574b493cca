package dev.howard.iterate;

import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Chain;
import dev.howard.evaluate.Evaluator;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.evaluate.Evaluators;
import dev.howard.method.Method;
import dev.howard.run.Run;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;

/**
 * Moves values towards those of a policy: an evaluator finds what they lack from their residual.
 *
 * <p>At a discount of 1 a policy may never end, and its system is then singular. So the correction, but not the problem,
 * is discounted slightly, as in the lambda-policy iteration of Bertsekas and Ioffe. Such a policy then looks very bad, or
 * its classes very different, and the next improvement leaves it. The damping shrinks while it holds progress back.
 */
final class Corrector {
    private static final double FIRST_DAMPING = 1e-5;
    private static final double LEAST_DAMPING_OF_A_NEW_POLICY = 1e-9;
    private static final double LEAST_DAMPING = 1e-30;

    /** Where the process cannot end, a correction holds a constant over the damping, which must not drown the rest. */
    private static final double LEAST_DAMPING_WITHOUT_END = 1e-12;

    private final SparseProblem problem;
    private final Run run;
    private final Evaluator evaluator;
    private final boolean truncated;
    private final double[] correction;
    private double damping;
    private double gain;

    Corrector(SparseProblem problem, Run run) {
        this.problem = problem;
        this.run = run;
        truncated = run.method() == Method.MODIFIED || run.method() == Method.VALUE;
        int sweeps = run.method() == Method.VALUE ? 1 : run.sweeps();
        evaluator = truncated
                ? Evaluators.truncated(run.evaluation(), sweeps, run.pool(), run.monitor()::isOutOfTime)
                : Evaluators.of(run.evaluation(), problem.choices(), run.pool(), run.monitor()::isOutOfTime);
        correction = new double[problem.states()];
        damping = problem.leak() == 0 && !truncated ? FIRST_DAMPING : 0;
    }

    /** The problem as the evaluator sees it. */
    SparseProblem damped() {
        return problem.damped(damping);
    }

    /** About what a step earns under the last policy, in a process that neither ends nor is discounted; otherwise 0. */
    double gain() {
        return gain;
    }

    /** The median of a sample. Where only a few states are off, taking it away leaves the others at rest. */
    private static double typical(double[] numbers) {
        double[] sample = new double[Math.min(numbers.length, 33)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = numbers[WorkerPool.cut(numbers.length, i, sample.length)];
        }
        Arrays.sort(sample);
        return sample[sample.length / 2];
    }

    /** Spoils {@code change}. The {@code backup} only hints at the order of the states. */
    Effort correct(
            double[] values,
            PolicyRows policy,
            double[] backup,
            double[] change,
            Accuracy accuracy,
            boolean policyIsNew) {
        if (damping > 0 && policyIsNew) {
            damping = Math.max(damping, LEAST_DAMPING_OF_A_NEW_POLICY);
        }
        boolean closed = !problem.choices().mayEnd;
        double common = 0;
        if (closed && accuracy.isUniform() && !truncated) {
            // What all residuals share is made up for at once, which leaves the evaluator the rest.
            common = typical(change);
            shift(change, -common);
        }
        double before = damping > 0 ? Range.of(change, run.pool()).size() : 0;
        Effort effort = evaluator.solve(new Chain(damped(), policy, backup), change, correction, accuracy);
        run.pool().forEach(values.length, values.length, (from, to) -> Vectors.add(values, 1, correction, from, to));
        if (problem.leak() > 0) {
            shift(values, common / problem.leak());
        } else if (closed) {
            shift(values, -Range.of(values, run.pool()).middle());
        }
        if (damping > 0) {
            Range range = Range.of(correction, run.pool());
            gain = closed ? common + damping * typical(correction) : 0;
            if (damping * (closed ? range.radius() : range.size()) > (policyIsNew ? 0.01 : 1e-4) * before) {
                double least = closed ? LEAST_DAMPING_WITHOUT_END : LEAST_DAMPING;
                damping = Math.max(least, damping * (policyIsNew ? 0.1 : 0.01));
            }
        }
        return effort;
    }

    private void shift(double[] numbers, double by) {
        Vectors.shift(numbers, by, run.pool());
    }
}
