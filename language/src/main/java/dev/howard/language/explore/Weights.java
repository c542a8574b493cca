package dev.howard.language.explore;

import dev.howard.language.explore.Machine.Rule;
import dev.howard.language.expression.Expr;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Command;
import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.SumRule;

/** The probabilities or rates of commands, checked, for one thread. Those of a command are worked out once in a state, or once for all. */
final class Weights {
    /** Rounding may leave a probability, such as 1 - 0.9 - 0.1, so far below 0. */
    private static final double MIN_PROBABILITY = -1e-12;

    /** Whether some were scaled by more than a sum may miss 1. */
    boolean hasScaled;

    private final Machine machine;
    private final double[] slots;

    // By command, its weights and the state that they are for.
    private final double[][] weights;
    private final int[] knownIn;

    Weights(Machine machine, double[] slots) {
        this.machine = machine;
        this.slots = slots;
        weights = new double[machine.rules.length][];
        knownIn = Vectors.filled(weights.length, -1);
    }

    /** The weight of update {@code k} is at {@code 2k + 1}, and the high end of its interval after that. */
    double[] of(Rule rule, int state) {
        int known = knownIn[rule.number()];
        if (known != Machine.EVERY_STATE && known != state) {
            weigh(rule, state);
        }
        return weights[rule.number()];
    }

    private void weigh(Rule rule, int state) {
        int number = rule.number();
        if (knownIn[number] == -1) {
            weights[number] = rule.constants().clone();
        }
        int[] routines = rule.weights();
        for (int k = 0; routines != null && k < routines.length; k++) {
            machine.code.run(routines[k], slots, weights[number], 0);
        }
        check(rule.command(), weights[number]);
        knownIn[number] = routines == null ? Machine.EVERY_STATE : state;
    }

    private void check(Command command, double[] own) {
        boolean rates = machine.kind == Program.Kind.CTMC && command.rate().equals(Expr.ONE);
        double lows = 0;
        double highs = 0;
        for (int k = 1; k < own.length; k += 2) {
            if (!(own[k] >= MIN_PROBABILITY && own[k] < Double.POSITIVE_INFINITY)) {
                throw fault(
                        command,
                        (rates ? "a rate" : "a probability") + " is " + own[k] + ", and must be a number from 0");
            }
            if (machine.intervals && !(own[k] <= own[k + 1] && own[k + 1] <= 1)) {
                throw fault(
                        command,
                        "an interval is from " + own[k] + " to " + own[k + 1]
                                + "; both ends must be from 0 to 1, and the low one first");
            }
            own[k] = Math.max(0, own[k]);
            own[k + 1] = Math.max(0, own[k + 1]);
            lows += own[k];
            highs += own[k + 1];
        }
        if (machine.intervals) {
            if (lows > 1 + SumRule.TOLERANCE || highs < 1 - SumRule.TOLERANCE) {
                throw fault(
                        command,
                        "no probabilities within the intervals sum to 1: the low ends sum to " + (float) lows
                                + ", and the high ends to " + (float) highs);
            }
        } else if (!rates) {
            scale(command, own, lows);
        }
    }

    /** Makes probabilities sum to the command's rate. */
    private void scale(Command command, double[] own, double sum) {
        boolean isOff = !(Math.abs(sum - 1) <= SumRule.TOLERANCE + SumRule.MARGIN);
        if (isOff && !(machine.plan.normalize() && sum > 0)) {
            throw fault(
                    command,
                    "the probabilities sum to " + (float) sum + ", not 1; mend them, or scale them with --normalize");
        }
        if (!(own[0] >= 0 && own[0] < Double.POSITIVE_INFINITY)) {
            throw fault(command, "the rate is " + own[0] + ", and must be a number from 0");
        }
        hasScaled |= isOff;
        double factor = Math.abs(sum - 1) <= own.length * Choices.ROUNDOFF ? own[0] : own[0] / sum;
        for (int k = 1; k < own.length && factor != 1; k += 2) {
            own[k] *= factor;
        }
    }

    private static ModelException fault(Command command, String problem) {
        return command.place().fault(problem);
    }
}
