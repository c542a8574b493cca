package dev.howard.iterate;

import dev.howard.operator.BellmanOperator;
import dev.howard.operator.BellmanOperator.Pass;
import dev.howard.run.Run;

/**
 * Policy iteration (Howard, Dynamic Programming and Markov Processes, 1960): evaluate the policy, improve it greedily, and
 * repeat. Every method, and every way to hold a model, shares this loop.
 *
 * <p>The default method does without it where it can. An undiscounted sum or probability first tries {@code AcyclicSolver}, and
 * {@link TopologicalSolver} gives the loop only the components that {@link ComponentSweeps} finds slow. A horizon takes {@link
 * BackwardInduction} instead.
 */
public final class PolicyIteration {
    private PolicyIteration() {}

    /**
     * Runs until the rule is met, rounding halts the progress, or the run reaches a limit.
     *
     * @param operator holds the policy and the values, and makes the passes
     * @param schedule decides how far to evaluate, which is all that the methods differ in
     * @param rule says how small the residual must be
     */
    public static void run(BellmanOperator operator, Schedule schedule, StoppingRule rule, Run run) {
        StallDetector progress = new StallDetector();
        long changed = 0;
        do {
            long sweeps = schedule.evaluate(changed, progress);
            Pass pass = operator.improve(rule::tie);
            changed = pass.changed();
            rule.observe(pass.residual());
            progress.observe(rule.distance());
            run.report(changed, sweeps, pass.residual().change().size(), rule.bound());
        } while (!schedule.isFinished(rule, changed, progress) && !run.mustStop());
    }
}
