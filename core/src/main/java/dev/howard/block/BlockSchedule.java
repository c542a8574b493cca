package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.iterate.PolicyIteration;
import dev.howard.iterate.Schedule;
import dev.howard.iterate.SpanRule;
import dev.howard.iterate.StallDetector;
import dev.howard.iterate.StoppingRule;
import dev.howard.run.Run;

/** Inexact policy iteration on blocks. */
final class BlockSchedule implements Schedule {
    /** The share of the residual that an evaluation leaves. */
    private static final double MOST_LEFT = 0.03;

    /** So many rounds that get no nearer, with exact evaluations, show that rounding is in the way. */
    private static final int MOST_IDLE_ROUNDS = 12;

    private final BlockOperator operator;
    private final SpanRule rule;
    private long sweeps;

    private BlockSchedule(BlockOperator operator, SpanRule rule) {
        this.operator = operator;
        this.rule = rule;
    }

    /** Runs the loop until the rule is met, or cannot be. Returns what the last improving step showed. */
    static Residual iterate(BlockOperator operator, SpanRule rule, Run run) {
        try {
            PolicyIteration.run(operator, new BlockSchedule(operator, rule), rule, run);
            return rule.residual();
        } catch (Run.Abandoned e) {
            return rule.residual();
        }
    }

    @Override
    public long evaluate(long changed, StallDetector progress) {
        sweeps = operator.evaluate(rule.accuracy(changed == 0 ? 0 : progress.tightened(MOST_LEFT), 1))
                .sweeps();
        return sweeps;
    }

    @Override
    public boolean isFinished(StoppingRule stoppingRule, long changed, StallDetector progress) {
        boolean halted = rule.isOutOfReach() || (sweeps > 0 && changed == 0 && progress.idle() >= MOST_IDLE_ROUNDS);
        if (halted) {
            // A step that solves its block takes differences of values, and so has less noise.
            operator.acceleration.solveFromNowOn();
        }
        return rule.isMet()
                || operator.acceleration.isStalled(rule.residual())
                || (halted && operator.acceleration.work == Work.SOLVE);
    }
}
