package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.OutwardRounding;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Reachability;
import dev.howard.iterate.ProvenSolver;
import dev.howard.iterate.SoftSolver;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Reduction;
import dev.howard.operator.Guess;
import dev.howard.operator.Intervals;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.store.Branches;
import dev.howard.store.IndexedMdp;
import dev.howard.store.StochasticPolicy;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model and an objective, in numbers and as something to maximise. Its pairs are the model's, and so are its states, with the
 * {@linkplain dev.howard.sparse.Endings end states} after them. Values that go in and out are in its own units.
 *
 * @param factor a reward or a value here is the caller's times this: plus or minus a power of 2
 * @param stops the states in which the process is over: the target, those to avoid, and terminal ones. Like the target, it is
 *     empty under the discounted criterion
 * @param names the states of the model
 * @param given the caller's objective. The other is that of the model's {@link Reduction}
 * @param intervals null unless the model has them. The choices then have just some probabilities that fit
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Task(
        Choices choices,
        Objective objective,
        double factor,
        boolean[] target,
        boolean[] stops,
        List<?> names,
        Objective given,
        @Nullable Intervals intervals) {
    /** Rewards beyond this are scaled down, so that no value overflows while a poor policy is evaluated. */
    private static final int HUGE_EXPONENT = 600;

    /** But none is scaled below this, so that it keeps its digits. */
    private static final int TINY_EXPONENT = -850;

    /** The tolerance is relative to a probability down to this one. */
    private static final double LEAST_PROBABILITY = 1e-280;

    public static Task of(Mdp<?, ?> mdp, Objective objective) {
        Reduction<?, ?> plain = Reduction.of(mdp, objective);
        Choices choices = IndexedMdp.of(plain.mdp()).choices();
        double scale = objective.criterion() == Criterion.REACH ? 1 : scale(choices);
        return of(plain, objective, objective.minimize() ? -scale : scale);
    }

    private static double scale(Choices choices) {
        if (Math.getExponent(choices.largestReward) < HUGE_EXPONENT) {
            return 1;
        }
        int room = Math.getExponent(Vectors.smallest(choices.reward, choices.pairs())) - TINY_EXPONENT;
        return Math.scalb(1.0, -Math.clamp(room, 0, Double.MAX_EXPONENT + 1 - HUGE_EXPONENT));
    }

    /** Whether tiny rewards have kept huge ones from being scaled down. */
    boolean mayOverflow() {
        return Math.getExponent(choices.largestReward) >= HUGE_EXPONENT;
    }

    /** The refusal of a value that no double holds. */
    public ModelException tooLarge(int state) {
        return new ModelException("the value of state '" + name(state) + "' is too large for a double."
                + " Scale the rewards down, or forbid an action with a reward of -inf");
    }

    /** In given units, which several models can have in common. */
    public static Task of(Mdp<?, ?> mdp, Objective objective, double factor) {
        return of(Reduction.of(mdp, objective), objective, factor);
    }

    private static Task of(Reduction<?, ?> plain, Objective given, double factor) {
        IndexedMdp<?, ?> mdp = IndexedMdp.of(plain.mdp());
        Objective objective = plain.objective();
        Choices own = mdp.choices();
        Choices choices = objective.criterion() == Criterion.REACH
                ? own.withRewards(new double[own.pairs()], null)
                : own.scaled(factor);
        Branches branches = mdp.branches();
        Intervals intervals = branches == null
                ? null
                : new Intervals(
                        choices,
                        branches,
                        objective.criterion() == Criterion.REACH ? 0 : factor,
                        ProblemKind.of(objective.exactDiscount()),
                        objective.nature() == Objective.Nature.BEST ? 1 : -1,
                        /* policy= */ null);
        if (objective.criterion() == Criterion.DISCOUNTED) {
            return new Task(choices, objective, factor, new boolean[0], new boolean[0], mdp.states(), given, intervals);
        }
        BitSet target = objective.target().map(mdp::select).orElseGet(BitSet::new);
        BitSet avoid = objective.avoid().map(mdp::select).orElseGet(BitSet::new);
        int[] entered = mdp.entered();
        for (int end = 0; end < entered.length; end++) {
            target.set(mdp.states().size() + end, entered[end] != Endings.NOWHERE && target.get(entered[end]));
        }

        boolean[] isTarget = new boolean[choices.states];
        boolean[] stops = new boolean[choices.states];
        for (int state = 0; state < choices.states; state++) {
            isTarget[state] = target.get(state);
            stops[state] = isTarget[state] || avoid.get(state) || own.isTerminal(state);
        }
        return new Task(choices, objective, factor, isTarget, stops, mdp.states(), given, intervals);
    }

    public boolean isAverage() {
        return objective.criterion() == Criterion.AVERAGE;
    }

    /** The objective's, in this task's units. */
    public double temperature() {
        return objective.temperature() * Math.abs(factor);
    }

    /** This task under a policy. With a temperature, its rewards have the bonus for the policy's entropy. */
    public Task under(StochasticPolicy policy) {
        return new Task(
                policy.chain(temperature()),
                objective,
                factor,
                target,
                stops,
                names,
                given,
                intervals == null ? null : intervals.under(policy));
    }

    /** This task with other pairs, such as only those of a policy. They have no intervals. */
    public Task with(Choices other) {
        return new Task(other, objective, factor, target, stops, names, given, /* intervals= */ null);
    }

    /** The same, summing their rewards even if this task is to reach a target. That then only ends the process. */
    Task summing(Choices other) {
        return objective.criterion() == Criterion.REACH
                ? new Task(
                        other,
                        Objective.total(),
                        factor,
                        new boolean[stops.length],
                        stops,
                        names,
                        given,
                        /* intervals= */ null)
                : with(other);
    }

    /** The backups of this task. Only with a discount below 1, or a horizon, can it be solved as it is. */
    public SparseProblem problem() {
        return new SparseProblem(choices, ProblemKind.of(objective.exactDiscount()));
    }

    public Tolerance tolerance(double relative) {
        return new Tolerance(relative, objective.criterion() == Criterion.REACH ? LEAST_PROBABILITY : Math.abs(factor));
    }

    /** Solves it over an unlimited number of steps. */
    public BoundedValues solve(Guess start, Tolerance tolerance, Run run) {
        BoundedValues answer;
        try {
            answer = intervals != null
                    ? new RobustSolver(this, intervals, tolerance, run).solve(start)
                    : switch (objective.criterion()) {
                        case DISCOUNTED -> discounted(start, tolerance, run);

                        case TOTAL, REACH -> undiscounted(start, tolerance, run);
                        case AVERAGE -> AverageReward.solve(choices, start, tolerance, run);
                    };
        } catch (Run.Abandoned e) {
            answer = BoundedValues.unproven(choices, start.policy(), start.values());
        }
        setKnown(answer);
        if (isAverage() && choices.pairs() > 0) {
            clampGains(answer, tolerance);
        }
        completed(answer.policy);
        return answer;
    }

    /** Writes what is known however early a run stopped: the values where the process is over, and the range of a chance. */
    void setKnown(BoundedValues answer) {
        List.of(answer.value, answer.lower, answer.upper).forEach(this::fixStops);
        if (objective.criterion() == Criterion.REACH) {
            answer.clamp(Math.min(0, factor), Math.max(0, factor));
        }
    }

    /** Every gain lies among the rewards, or is 0 where the process ends. Bounds that are good already keep their relative values. */
    private void clampGains(BoundedValues answer, Tolerance tolerance) {
        Range rewards = Range.of(choices.reward, 0, choices.pairs());
        double rounding = OutwardRounding.rounding(choices);
        Range known = new Range(
                OutwardRounding.moved(rewards.low(), -rounding) - choices.largestRewardError,
                OutwardRounding.moved(rewards.high(), rounding) + choices.largestRewardError);
        known = choices.mayEnd ? known.union(Range.ZERO) : known;
        if (tolerance.excess(answer) > 1 || answer.bound() > known.radius()) {
            answer.clampGains(known.low(), known.high());
        }
    }

    private BoundedValues discounted(Guess start, Tolerance tolerance, Run run) {
        if (temperature() > 0 && choices.hasChoice) {
            return new SoftSolver(temperature(), tolerance, run).solve(problem(), start);
        }
        return ProvenSolver.values(problem(), start, tolerance, run);
    }

    private BoundedValues undiscounted(Guess start, Tolerance tolerance, Run run) {
        boolean free = run.method() == Method.AUTO && run.evaluation() == Evaluation.AUTO;
        BoundedValues direct = free ? AcyclicSolver.solve(this, start, tolerance, run) : null;
        return direct != null ? direct : new TotalReward(this, start, tolerance, run).solve();
    }

    /** The value of never leaving a state, nor earning anything in it. */
    public double worthOfStaying(int state) {
        if (objective.criterion() == Criterion.REACH) {
            return target[state] ? factor : 0;
        }
        boolean misses = objective.target().isPresent() && objective.horizon().isEmpty() && !target[state];
        return misses ? factor * Double.POSITIVE_INFINITY : 0;
    }

    /** For a task in which no state has a choice: whether its graph alone shows that all states have the same gain. */
    public boolean hasOneGain() {
        Reachability paths = new Reachability(choices);
        boolean ends = IntStream.range(0, choices.pairs()).anyMatch(pair -> paths.chanceOf(stops, pair) > 0);
        return EndComponents.of(paths).count() + (ends ? 1 : 0) <= 1;
    }

    /** Gives the states in which the choice does not matter their first pair, in place. */
    public int[] completed(int[] policy) {
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] == NONE && !choices.isTerminal(state)) {
                policy[state] = choices.firstPair[state];
            }
        }
        return policy;
    }

    /** Whether the process is over in a state, whatever actions the model gives it. */
    public boolean isOver(int state) {
        return stops.length == 0 ? choices.isTerminal(state) : stops[state];
    }

    /** Writes the values of the states in which the process is over, unless it is discounted: they are then 0 anyway. */
    void fixStops(double[] values) {
        for (int state = 0; state < stops.length; state++) {
            if (stops[state]) {
                values[state] = worthOfStaying(state);
            }
        }
    }

    /** Values by state of the model, followed by those of this task's end states. */
    public double[] withEndStates(double[] values) {
        double[] all = Arrays.copyOf(values, choices.states);
        for (int end = names.size(); end < all.length; end++) {
            all[end] = worthOfStaying(end);
        }
        return all;
    }

    String name(int state) {
        return names.get(state).toString();
    }
}
