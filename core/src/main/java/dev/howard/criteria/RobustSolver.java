package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.model.Objective.Criterion;
import dev.howard.operator.Guess;
import dev.howard.operator.Intervals;
import dev.howard.operator.Intervals.Response;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.StochasticPolicy;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Robust policy iteration (Iyengar, 2005), in the order of Hoffman and Karp: nature picks its probabilities against the values, a plain
 * solve answers them, and so on.
 *
 * <p>Each side is proven by itself. Its plain problems have a small bonus at each step, or for the lower side a charge. So their
 * witness has room to spare, and one robust backup shows that none of nature's picks moves it outwards. Without a discount, all picks
 * have one graph, and each cycle's rewards one sign. What the plain solve finds of infinite values and of idling then holds for all.
 */
final class RobustSolver {
    /** The first guess at the steps that an undiscounted process takes. */
    private static final double USUAL_STEPS = 1000;

    /** A bonus of less than this share of a value is lost in rounding it. */
    private static final double LEAST_BONUS = 1e-15;

    private static final double ROUGH_TOLERANCE = 0.01;

    /** With one more for each state, the rounds after which a side is given up. */
    private static final int MOST_ROUNDS = 100;

    /** The same for rounds in a row without progress. */
    private static final int MOST_IDLE_ROUNDS = 6;

    /** After so many of those, {@link PlainEstimates} give way to proven solves, which have more digits. */
    private static final int MOST_IDLE_ESTIMATES = 2;

    private final Task task;
    private final Intervals intervals;
    private final Tolerance tolerance;
    private final Run run;
    private final boolean reach;

    /** Near the values of the last plain solve, in which those of a target are fixed. */
    private double[] values;

    /** See {@link PlainEstimates#settled}. */
    private boolean @Nullable [] settled;

    RobustSolver(Task task, Intervals intervals, Tolerance tolerance, Run run) {
        this.task = task;
        this.intervals = intervals;
        this.tolerance = tolerance;
        this.run = run;
        reach = task.objective().criterion() == Criterion.REACH;
        values = new double[0];
    }

    BoundedValues solve(Guess start) {
        if (task.objective().leak() == 0) {
            IntervalLimits.check(task, intervals, run);
            settled = PlainEstimates.settled(task, intervals, run);
        }
        values = start.values().clone();
        task.fixStops(values);
        int[] policy = start.policy().clone();
        double bonus = tolerance.relative()
                / 16
                * (task.objective().leak() > 0 ? task.objective().leak() : 1 / USUAL_STEPS);
        BoundedValues best = null;
        for (double first = ROUGH_TOLERANCE; ; first = tolerance.relative() / 16) {
            bonus = Math.max(bonus, LEAST_BONUS);
            BoundedValues answer = attempt(policy, bonus, first, start.informed() || best != null);
            double excess = tolerance.excess(answer);
            best = best == null || excess < tolerance.excess(best) ? answer : best;
            run.report(0, 0, 0, best.bound());
            if (excess <= 1 || bonus == LEAST_BONUS || run.mustStop()) {
                return best;
            }
            bonus /= Math.min(4 * excess, 1000);
        }
    }

    private BoundedValues attempt(int[] policy, double bonus, double firstPrecision, boolean informed) {
        double[] upper = prove(Side.UPPER, intervals, policy, bonus, firstPrecision, informed);
        task.completed(policy);
        double[] above = values;
        Intervals chosen = intervals.policy() != null
                ? intervals
                : intervals.under(new StochasticPolicy(intervals.choices(), policy, /* share= */ null));
        double[] lower =
                prove(Side.LOWER, chosen, Vectors.filled(policy.length, Choices.NONE), bonus, 0, /* informed= */ true);
        BoundedValues answer = new BoundedValues(policy.clone(), new double[policy.length], lower, upper);
        Arrays.setAll(
                answer.value,
                state -> Double.isFinite(upper[state] - lower[state])
                        ? lower[state] / 2 + upper[state] / 2
                        : Math.min(upper[state], Math.max(lower[state], above[state])));
        if (reach) {
            answer.setExactly(hopeless(policy), 0);
        }
        values = above;
        return answer;
    }

    /** The states from which the graph shows that the target is never reached: by any policy, or by one that is to avoid it. */
    private boolean[] hopeless(int[] policy) {
        Reachability paths = new Reachability(task.choices(), run);
        boolean[] taken = Flags.where(
                task.choices().pairs(),
                pair -> !task.isOver(paths.stateOf(pair))
                        && (task.factor() > 0 || policy[paths.stateOf(pair)] == pair));
        return Flags.not(paths.mayReach(task.target(), taken));
    }

    /**
     * Bounds on one side, or infinities if none were proven.
     *
     * @param policy by state, a pair of the plain problems to start from. It is given their last policy
     */
    private double[] prove(
            Side side, Intervals process, int[] policy, double bonus, double firstPrecision, boolean informed) {
        double enough = tolerance.relative() / 16;
        double precision = Math.max(firstPrecision, enough);
        double least = Double.POSITIVE_INFINITY;
        boolean[] idle = null;
        PlainEstimates estimates = settled == null ? null : new PlainEstimates(settled, run.auxiliary());
        Response response = process.respond(values, /* all= */ false, run.pool());
        for (int round = 0, stalled = 0; stalled < MOST_IDLE_ROUNDS && !run.mustStop(); round++) {
            Choices plain = plain(process, response);
            idle = idle == null ? idlePairs(plain) : idle;
            Guess guess = new Guess(policy.clone(), guessed(), /* order= */ null, informed || round > 0);
            // A guess may be far too large to be a measure for the bonus.
            double share = side == Side.UPPER && round == 0 ? 0 : side.sign() * bonus;
            Choices paid = withBonus(plain, share, idle, process, response);
            boolean fine = precision <= enough;
            estimates = stalled < MOST_IDLE_ESTIMATES ? estimates : null;
            double floor = floor() > 0 ? floor() : Math.min(tolerance.unit(), paid.largestReward);
            BoundedValues answer = estimates != null
                    ? estimates.of(paid, guess, fine ? bonus / 4 : precision / USUAL_STEPS, floor)
                    : task.summing(paid).solve(guess, new Tolerance(precision, tolerance.unit()), run.auxiliary());
            double change = advance(answer.value);
            if (side == Side.UPPER) {
                run.report(Vectors.differences(policy, answer.policy), 1, change * floor(), Double.POSITIVE_INFINITY);
            }
            System.arraycopy(answer.policy, 0, policy, 0, policy.length);
            double[] witness = estimates != null
                    ? values.clone()
                    : Vectors.tabulate(
                            values.length,
                            state -> task.isOver(state) ? values[state] : Vectors.sum(answer.witness(side, state)));
            response = process.respond(fine ? witness : values, /* all= */ false, run.pool());
            if (fine && holds(side, process, witness, response)) {
                return witness;
            }
            boolean moving = change < least / 2 || change > tolerance.relative();
            stalled = moving && round < MOST_ROUNDS + values.length ? 0 : stalled + 1;
            least = Math.min(least, change);
            precision = change > tolerance.relative() || !fine
                    ? Math.min(precision, Math.max(enough, change * change * ROUGH_TOLERANCE))
                    : Math.max(precision / 30, bonus / 8);
        }
        return Vectors.tabulate(
                values.length, state -> task.isOver(state) ? values[state] : side.sign() * Double.POSITIVE_INFINITY);
    }

    /** The plain process of a response. To reach the target is a reward in it. */
    private Choices plain(Intervals process, Response response) {
        StochasticPolicy followed = process.policy();
        Choices plain = followed == null
                ? response.process()
                : followed.on(response.process()).chain();
        if (!reach) {
            return plain;
        }
        double[] worth = Vectors.tabulate(plain.states, state -> task.target()[state] ? task.factor() : 0);
        return plain.withRewards(pair -> plain.rows.expect(plain.row[pair], worth));
    }

    /** The pairs that can be taken for ever, for nothing. All their next states have one value, and a bonus would make it infinite. */
    private boolean[] idlePairs(Choices plain) {
        if (task.objective().leak() > 0) {
            return new boolean[plain.pairs()];
        }
        if (settled != null) {
            return plain.pairsOf(settled);
        }
        Reachability paths = new Reachability(plain, run);
        return EndComponents.of(
                        paths,
                        Flags.where(
                                plain.pairs(), pair -> plain.reward[pair] == 0 && !task.isOver(paths.stateOf(pair))))
                .inside();
    }

    /** Adds to each reward a share of the values before and after the step, and more than a backup's error. */
    private Choices withBonus(Choices plain, double share, boolean[] idle, Intervals process, Response response) {
        StochasticPolicy followed = process.policy();
        double floor = floor();
        double[] scale = Vectors.tabulate(values.length, state -> {
            double size = Math.abs(values[state]);
            return size == Double.POSITIVE_INFINITY || (size == 0 && (reach || task.isOver(state)))
                    ? 0
                    : Math.max(size, floor);
        });
        double[] rewards = Arrays.copyOf(plain.reward, plain.pairs());
        run.pool().forEachItem(plain.states, share == 0 ? 0 : plain.transitions(), state -> {
            for (int pair = plain.firstPair[state]; pair < plain.firstPair[state + 1] && share != 0; pair++) {
                if (!idle[pair] && Double.isFinite(values[state])) {
                    double error = followed == null
                            ? response.error()[pair]
                            : followed.mean(state, own -> response.error()[own]);
                    rewards[pair] += share * (scale[state] + plain.rows.expect(plain.row[pair], scale))
                            + (Double.isFinite(error) ? 2 * Math.copySign(error, share) : 0);
                }
            }
        });
        return plain.withRewards(rewards, /* errors= */ null);
    }

    /** The size below which the tolerance is not relative. */
    private double floor() {
        double largest = 0;
        for (int state = 0; state < values.length && largest < tolerance.unit(); state++) {
            largest = Double.isFinite(values[state]) ? Math.max(largest, Math.abs(values[state])) : largest;
        }
        return Math.min(tolerance.unit(), largest);
    }

    private double[] guessed() {
        return Vectors.tabulate(
                values.length, state -> task.isOver(state) || !Double.isFinite(values[state]) ? 0 : values[state]);
    }

    /** Takes new values, and returns the most that one has changed by, as a share of its size. */
    private double advance(double[] next) {
        double[] before = values;
        values = next.clone();
        task.fixStops(values);
        double floor = floor();
        double change = 0;
        for (int state = 0; state < values.length; state++) {
            double own = Math.abs(values[state] - before[state]) / Math.max(floor, Math.abs(values[state]));
            change = own > change ? Math.min(own, 1) : change;
        }
        return change;
    }

    /** Whether each backup moves a witness strictly inwards, or exactly not at all. */
    private boolean holds(Side side, Intervals process, double[] witness, Response response) {
        Choices choices = process.choices();
        StochasticPolicy followed = process.policy();
        return IntStream.range(0, choices.states).allMatch(state -> {
            if (task.isOver(state) || Double.isInfinite(witness[state])) {
                return true;
            }
            IntToDoubleFunction outwards = pair -> {
                double advantage = side.sign() * response.advantage()[pair];
                double error = response.error()[pair];
                return Double.isInfinite(advantage)
                        ? advantage
                        : advantage + error + process.mixingError(state) * Math.abs(advantage);
            };
            IntPredicate isStill =
                    pair -> response.error()[pair] == 0 || (followed != null && followed.of(state, pair) == 0);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (!isStill.test(pair)) {
                    if (followed != null) {
                        return followed.mean(state, outwards) < 0;
                    }
                    if (!(outwards.applyAsDouble(pair) < 0)) {
                        return false;
                    }
                }
            }
            return true;
        });
    }
}
