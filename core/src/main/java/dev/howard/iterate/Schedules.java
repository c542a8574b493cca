package dev.howard.iterate;

import dev.howard.evaluate.Accuracy;
import dev.howard.method.Method;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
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
            case POLICY -> new ExactSchedule(operator, rule, run);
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
}
