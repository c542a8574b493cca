package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.OutwardRounding;
import dev.howard.certify.Side;
import dev.howard.graph.Flags;
import dev.howard.iterate.BackwardInduction;
import dev.howard.model.Objective.Criterion;
import dev.howard.operator.Backups;
import dev.howard.operator.BellmanOperator;
import dev.howard.operator.Guess;
import dev.howard.operator.RobustStep;
import dev.howard.operator.SoftBackups;
import dev.howard.operator.SoftOperator;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.store.StochasticPolicy;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Bounds by state over a finite horizon, in memory for one step. {@link BackwardInduction} runs on upper bounds, rounded up, and
 * each step's policy backs the lower bounds up, rounded down. With soft choices, that policy is the softmax of the lower bounds.
 */
@SuppressWarnings("ReferenceEquality") // Steps with one model are given the very same task.
public final class FiniteHorizon {
    /** Bounds that are closer than this may be those of an underflow. */
    private static final double LEAST_WIDTH_OF_A_CANCELLATION = 1e-280;

    /** The first move, and the values with all steps to go. */
    public BoundedValues answer;

    /** By state, the values with one step fewer to go: what the first move is judged by. */
    public double[] next;

    /** The last that was reached before the first move; null if the horizon is 0. */
    public @Nullable Reached reached;

    private final ToDoubleFunction<Choices> rounding;
    private final Run run;
    private Stage stage;

    /** Bounds by state on the values from some step on, which backward induction can go on from. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Reached(int step, double[] lower, double[] upper) {}

    /** {@code rounding} gives the share of their size by which the numbers of a step are moved outwards. */
    private FiniteHorizon(
            Task first,
            IntFunction<Task> tasks,
            double[] finalValues,
            @Nullable Reached from,
            ObjIntConsumer<StochasticPolicy> policies,
            ToDoubleFunction<Choices> rounding,
            Run run) {
        this.rounding = rounding;
        this.run = run;
        BoundedValues last = BoundedValues.zero(first.choices().states);
        for (int state = 0; state < finalValues.length; state++) {
            last.setWithin(state, finalValues[state], finalValues[state] == 0 ? 0 : Double.MIN_VALUE);
        }
        if (first.objective().criterion() == Criterion.REACH) {
            first.setKnown(last);
        }
        stage = from == null ? new Stage(first, last.lower, last.upper) : new Stage(first, from.lower, from.upper);
        next = finalValues;
        int steps = from == null ? first.objective().horizon().orElseThrow() : from.step;
        int[] stepsLeft = {steps};
        IntConsumer afterStep = step -> {
            stage.backUpLowerBounds();
            policies.accept(stage.shares(), step);
            stepsLeft[0] = step;
        };
        BackwardInduction.run(
                steps, first.objective().discount(), step -> prepare(tasks.apply(step), step), afterStep, run);
        stage = stage.task == first ? stage : new Stage(first, stage.lower, stage.upper);
        reached = stepsLeft[0] == 0 ? reached : stage.reached(stepsLeft[0]);
        next = stepsLeft[0] == 0 ? next : stage.middle();
        answer = stepsLeft[0] == 0
                ? new BoundedValues(stage.policy, stage.middle(), stage.lower, stage.upper)
                : BoundedValues.unproven(first.choices(), stage.policy, next);
        answer.share = stepsLeft[0] == 0 && steps > 0 ? stage.shares().share() : null;
    }

    /**
     * Solves a task that has a horizon.
     *
     * @param tasks by step, counted from 0 for the first move; their models have the same states
     * @param finalValues by state, in the units of the tasks
     * @param from where an earlier solve got to; null to begin with the final values
     * @param policies is shown each step's policy, from the last step to the first
     */
    public static FiniteHorizon solve(
            Task first,
            IntFunction<Task> tasks,
            double[] finalValues,
            @Nullable Reached from,
            ObjIntConsumer<StochasticPolicy> policies,
            Run run) {
        FiniteHorizon horizon =
                new FiniteHorizon(first, tasks, finalValues, from, policies, OutwardRounding::rounding, run);
        // Values that are all 0 allow no error, so there rewards that cancel within their own rounding cancel.
        if (horizon.mayBeZero(0) && horizon.answer.share == null && first.intervals() == null) {
            ToDoubleFunction<Choices> own = _ -> ExpectedReward.OWN_ROUNDING / 2;
            if (new FiniteHorizon(first, tasks, finalValues, /* from= */ null, (_, _) -> {}, own, run.unreported())
                    .mayBeZero(LEAST_WIDTH_OF_A_CANCELLATION)) {
                horizon.answer.setExactly(Flags.all(horizon.answer.states()), 0);
            }
        }
        first.setKnown(horizon.answer);
        return horizon;
    }

    /** Whether all bounds hold 0, and some are further apart than a width. */
    private boolean mayBeZero(double width) {
        return Range.of(answer.lower, 0, answer.states()).high() <= 0
                && Range.of(answer.upper, 0, answer.states()).low() >= 0
                && answer.bound() > width
                && !run.mustStop();
    }

    private BellmanOperator prepare(Task task, int step) {
        stage = task == stage.task ? stage : new Stage(task, stage.lower, stage.upper);
        next = step == 0 ? stage.middle() : next;
        reached = step == 0 ? stage.reached(1) : reached;
        stage.up.move(stage.upper);
        stage.down.move(stage.lower);
        return stage.above;
    }

    /** The bounds and the backups of the steps that have one model. */
    private final class Stage {
        final Task task;
        final int[] policy;
        final OutwardRounding up;
        final OutwardRounding down;
        final BellmanOperator above;
        final double[] upper;
        double[] lower;
        private final Backups below;
        private final @Nullable SoftBackups softBelow;
        private double[] spare;

        Stage(Task task, double[] laterLower, double[] laterUpper) {
            this.task = task;
            policy = Vectors.filled(task.choices().states, NONE);
            lower = task.withEndStates(laterLower);
            upper = task.withEndStates(laterUpper);
            spare = new double[lower.length];
            up = new OutwardRounding(task.problem(), rounding.applyAsDouble(task.choices()));
            down = new OutwardRounding(task.problem(), -rounding.applyAsDouble(task.choices()));
            below = new Backups(down.problem, run.pool());
            boolean soft = task.temperature() > 0 && task.choices().hasChoice;
            softBelow = soft ? new SoftBackups(down.problem, task.temperature(), run.pool()) : null;
            Consumer<double[]> boundary = backup -> finish(up, 1, upper, backup);
            above = task.intervals() != null
                    ? new RobustStep(task.intervals(), new Guess(policy, upper), run.pool(), boundary)
                    : soft
                            ? new SoftOperator(
                                    up.problem, task.temperature(), new Guess(policy.clone(), upper), run, boundary)
                            : new StoredOperator(up.problem, new Guess(policy, upper), run, boundary);
        }

        /** Good until the next step. */
        StochasticPolicy shares() {
            return new StochasticPolicy(
                    task.choices(), task.completed(policy), softBelow == null ? null : softBelow.share);
        }

        /** Moves a backup outwards by what the moved values and rewards do not cover. */
        private void finish(OutwardRounding outward, int sign, double[] moved, double[] backup) {
            outward.coverUnderflow(moved, backup);
            for (int state = 0; softBelow != null && state < backup.length; state++) {
                backup[state] += sign
                        * SoftBackups.error(task.choices().actions(state), task.temperature(), Math.abs(backup[state]));
            }
            task.fixStops(backup);
        }

        void backUpLowerBounds() {
            double[] later = lower;
            lower = spare;
            spare = later;
            if (task.intervals() != null) {
                task.intervals().backUp(Side.LOWER, later, policy, lower, run.pool());
            } else if (softBelow == null) {
                below.follow(later, policy, lower);
            } else {
                softBelow.apply(later, policy, lower);
            }
            finish(down, -1, later, lower);

            for (int state = 0; state < lower.length; state++) {
                if (!Double.isFinite(upper[state] - lower[state])) {
                    throw task.tooLarge(state);
                }
            }
        }

        Reached reached(int step) {
            return new Reached(
                    step,
                    Arrays.copyOf(lower, task.names().size()),
                    Arrays.copyOf(upper, task.names().size()));
        }

        double[] middle() {
            return Vectors.tabulate(lower.length, state -> lower[state] / 2 + upper[state] / 2);
        }
    }
}
