package dev.howard.iterate;

import dev.howard.evaluate.Accuracy;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;

/**
 * The textbook's method: evaluates in full, and stops when no action changes. In full means until the error of the values is
 * below a {@linkplain StoppingRule#tie tie}, where doubles allow. Each change is then a true improvement, so no policy comes
 * twice.
 */
record ExactSchedule(StoredOperator operator, StoppingRule rule, Run run) implements Schedule {
    @Override
    public long evaluate(long changed, StallDetector progress) {
        ProblemKind kind = operator.problem.kind();
        double fraction =
                !operator.problem.choices().hasChoice ? 0.5 : kind instanceof Discounted ? kind.leak() / 16 : 1e-3;
        // A policy with several gains has no relative values to converge to: the damped ones are what improves it.
        boolean once = kind instanceof ProblemKind.Average;
        operator.policyIsNew = !once || progress.idle() < 2;
        StallDetector evaluation = new StallDetector();
        long sweeps = 0;
        while (operator.hasPolicy()
                && !rule.isEvaluated(fraction)
                && !run.monitor().isOutOfTime()) {
            Accuracy accuracy = rule.accuracy(Accuracy.FINEST_REDUCTION, fraction);
            sweeps += operator.evaluate(accuracy).sweeps();
            rule.observe(operator.residual());
            evaluation.observe(rule.distance());
            if (once || evaluation.isStalled(rule)) {
                break;
            }
        }
        return sweeps;
    }

    /** Changes that go on without any progress are rounding. */
    @Override
    public boolean isFinished(StoppingRule stoppingRule, long changed, StallDetector progress) {
        boolean stalled = progress.isStalled(rule);
        return rule.isMet() ? changed == 0 || (stalled && progress.idle() > 0) : stalled;
    }
}
