package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.OutwardRounding;
import dev.howard.method.Round;
import dev.howard.operator.Backups;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Backward induction, in memory for one step. Each step is a Bellman pass on upper bounds, rounded up, and a pass of the
 * policy that it chose on lower bounds, rounded down.
 */
public final class FiniteHorizon {
    /** By state, the values with one step fewer to go: what the first move is judged by. */
    public final double[] next;

    public final BoundedValues answer;

    private FiniteHorizon(BoundedValues answer, double[] next) {
        this.answer = answer;
        this.next = next;
    }

    /**
     * The first move and the values, with so many steps to go.
     *
     * @param tasks by step, counted from 0 for the first move; all have the same states
     * @param finalValues by state, in the units of the tasks
     * @param policies is shown each step's policy, from the last step to the first
     */
    public static FiniteHorizon solve(
            Task first,
            IntFunction<Task> tasks,
            int steps,
            double[] finalValues,
            ObjIntConsumer<int[]> policies,
            Run run) {
        FiniteHorizon horizon = induct(first, tasks, steps, finalValues, policies, OutwardRounding::rounding, run);
        // Values that are all 0 allow no error, so there gains and losses that cancel within their own rounding cancel.
        if (mayBeZero(horizon.answer) && horizon.answer.bound() > 0 && !run.mustStop()) {
            ToDoubleFunction<Choices> own = choices -> ExpectedReward.OWN_ROUNDING / 2;
            BoundedValues close =
                    induct(first, tasks, steps, finalValues, (policy, step) -> {}, own, run.unreported()).answer;
            // Bounds as small as the least double are those of an underflow.
            if (mayBeZero(close) && close.bound() > 1e-280 && !run.mustStop()) {
                IntStream.range(0, close.states()).forEach(state -> horizon.answer.setExactly(state, 0));
            }
        }
        first.setKnown(horizon.answer);
        return horizon;
    }

    /** {@code rounding} gives the share of their size by which the numbers of a step are moved outwards. */
    private static FiniteHorizon induct(
            Task first,
            IntFunction<Task> tasks,
            int steps,
            double[] finalValues,
            ObjIntConsumer<int[]> policies,
            ToDoubleFunction<Choices> rounding,
            Run run) {
        BoundedValues answer = BoundedValues.zero(first.choices.states);
        for (int state = 0; state < finalValues.length; state++) {
            answer.setWithin(state, finalValues[state], finalValues[state] == 0 ? 0 : Double.MIN_VALUE);
        }
        first.fixStops(answer.lower, answer.upper);
        double[] next = finalValues;
        Step step = null;
        for (int number = steps - 1; number >= 0; number--) {
            Task task = tasks.apply(number);
            if (step == null || step.task != task) {
                step = new Step(task, rounding.applyAsDouble(task.choices), run.pool());
                int states = task.choices.states;
                answer = new BoundedValues(
                        Vectors.filled(states, Choices.NONE),
                        new double[states],
                        Arrays.copyOf(answer.lower, states),
                        Arrays.copyOf(answer.upper, states));
                for (int end = finalValues.length - first.endStates(); end < states; end++) {
                    answer.setExactly(end, task.worthOfStaying(end));
                }
            }
            next = number == 0 ? middle(answer).value.clone() : next;
            run.report(step.backUp(answer));
            policies.accept(task.completed(step.policy), number);
            if (number > 0 && run.mustStop()) {
                int[] policy = task == first ? step.policy : Vectors.filled(first.choices.states, Choices.NONE);
                double[] values = Arrays.copyOf(middle(answer).value, first.choices.states);
                return new FiniteHorizon(BoundedValues.unproven(first.choices, policy, values), values);
            }
        }
        int[] policy = step == null ? answer.policy : step.policy;
        return new FiniteHorizon(middle(new BoundedValues(policy, answer.value, answer.lower, answer.upper)), next);
    }

    private static boolean mayBeZero(BoundedValues answer) {
        return Range.of(answer.lower, 0, answer.states()).high() <= 0
                && Range.of(answer.upper, 0, answer.states()).low() >= 0;
    }

    private static BoundedValues middle(BoundedValues answer) {
        Arrays.setAll(answer.value, state -> answer.lower[state] / 2 + answer.upper[state] / 2);
        return answer;
    }

    private static final class Step {
        final Task task;
        final int[] policy;
        private final OutwardRounding up;
        private final OutwardRounding down;
        private final Backups above;
        private final Backups below;

        Step(Task task, double rounding, WorkerPool pool) {
            this.task = task;
            up = OutwardRounding.by(task.problem(), rounding);
            down = OutwardRounding.by(task.problem(), -rounding);
            above = new Backups(up.problem, pool);
            below = new Backups(down.problem, pool);
            policy = Vectors.filled(task.choices.states, Choices.NONE);
        }

        Round backUp(BoundedValues answer) {
            double[] before = up.moved(answer.upper);
            int changed =
                    above.improve(before, policy, state -> 0, answer.upper).changed();
            below.follow(down.moved(answer.lower), policy, answer.lower);
            up.coverUnderflow(answer.upper);
            down.coverUnderflow(answer.lower);
            task.fixStops(answer.lower, answer.upper);
            double residual = 0;
            for (int state = 0; state < before.length; state++) {
                if (!Double.isFinite(answer.upper[state] - answer.lower[state])) {
                    throw task.tooLarge(state);
                }
                double change = Math.abs(answer.upper[state] - before[state]);
                residual = change > residual ? change : residual;
            }
            return new Round(changed, 1, residual, Double.POSITIVE_INFINITY);
        }
    }
}
