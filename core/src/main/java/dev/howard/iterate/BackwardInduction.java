package dev.howard.iterate;

import dev.howard.operator.BellmanOperator;
import dev.howard.operator.BellmanOperator.Pass;
import dev.howard.operator.GreedyBackup;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Backward induction: the values with one more step to go are the backup of those before, {@code v(t) = T v(t + 1)} (Puterman,
 * Markov Decision Processes, section 4.5).
 */
public final class BackwardInduction {
    private BackwardInduction() {}

    /**
     * Goes from the last step down to step 0, unless the run reaches a limit.
     *
     * @param operatorOfStep gives each step's operator, holding the values of the step after it
     * @param afterStep is told of each step when its policy and values are known
     * @return a bound on the error that rounding has left in any value; infinite if step 0 was not reached
     */
    public static double run(
            int steps, double discount, IntFunction<BellmanOperator> operatorOfStep, IntConsumer afterStep, Run run) {
        double error = 0;
        for (int step = steps - 1; step >= 0; step--) {
            BellmanOperator operator = operatorOfStep.apply(step);
            Pass pass = operator.improve(GreedyBackup.NO_TIE);
            operator.advance();
            error = (discount * error + pass.residual().noise()) * (1 + 8 * Choices.ROUNDOFF);
            afterStep.accept(step);
            run.report(pass.changed(), 1, pass.residual().change().size(), Double.POSITIVE_INFINITY);
            if (step > 0 && run.mustStop()) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return error;
    }
}
