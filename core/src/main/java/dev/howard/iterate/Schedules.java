package dev.howard.iterate;

import dev.howard.evaluate.Accuracy;
import dev.howard.method.Method;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Vectors;

/** Runs {@link PolicyIteration} on a stored problem, with the schedule of the run's method. */
final class Schedules {
    private Schedules() {}

    static void iterate(StoredOperator operator, StoppingRule rule, Run run) {
        iterate(operator, rule, run, Integer.MAX_VALUE);
    }

    /** {@link Method#AUTO} also gives up after so many rounds in a row that got no nearer. */
    static void iterate(StoredOperator operator, StoppingRule rule, Run run, int mostIdleRounds) {
        if (operator.hasPolicy()) {
            rule.observe(operator.residual());
        }
        Schedule schedule = switch (run.method()) {
            case AUTO -> new AutoSchedule(operator, rule, run, mostIdleRounds);
            case POLICY -> new Exact(operator, rule, run);
            case MODIFIED, VALUE ->
                (_, _) -> operator.hasPolicy()
                        ? operator.evaluate(Accuracy.UNLIMITED).sweeps()
                        : 0;
            case ASYNC -> asynchronous(operator, rule, run);
        };
        PolicyIteration.run(operator, schedule, rule, run);
    }

    /** Value iteration in place. A long run makes several sweeps for each check of the bounds, and overshoots by at most 1%. */
    private static Schedule asynchronous(StoredOperator operator, StoppingRule rule, Run run) {
        int[] order =
                operator.guess.order() == null ? Vectors.identity(operator.problem.states()) : operator.guess.order();
        long[] allSweeps = {0};
        return (_, _) -> {
            long sweeps = 0;
            do {
                operator.improveInPlace(order, rule::tie);
            } while (++sweeps <= allSweeps[0] / 100 && !run.monitor().isOutOfTime());
            allSweeps[0] += sweeps;
            return sweeps;
        };
    }

    /**
     * The textbook's method: evaluates in full, and stops when no action changes. In full means until the error of the values is
     * below a {@linkplain StoppingRule#tie tie}, where doubles allow. Each change is then a true improvement, so no policy comes
     * twice.
     */
    private record Exact(StoredOperator operator, StoppingRule rule, Run run) implements Schedule {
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
}
