package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.ExactSums;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.WideBounds;
import dev.howard.evaluate.Evaluators;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WideVector;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The last resort for the gain of an end component: where the process takes 1e13 steps or more to mix, or the gain is a tiny share of
 * the rewards.
 *
 * <p>Charge each step a little more than a policy's gain, and let the process quit at any time. If {@link WidePolicyIteration} solves
 * that, its values are relative values which prove that no gain is above the charge. Otherwise it has run into a class that pays more, and
 * that is the next policy.
 *
 * @param potential the relative values that prove each side
 */
public record WideGain(Range gain, ExactSums potential) {
    /** The steps after which the likeliest state is taken for one that is often visited. */
    private static final int STEPS_TO_SETTLE = 300;

    private static final double LEAST_MARGIN = 1e-290;

    /** Improves a policy in place. Null if elimination would fill in too much, a relative value is beyond a double, or the run stops. */
    public static @Nullable WideGain solve(Choices choices, int[] policy, Tolerance tolerance, Run run) {
        for (double last = Double.NEGATIVE_INFINITY; !run.mustStop(); ) {
            int anchor = anchor(choices, policy);
            if (anchor == NONE) {
                return null;
            }
            double gain = gainOf(choices.following(policy), anchor, run);
            if (!(gain > last)) {
                return null;
            }
            last = gain;
            double margin = Math.max(LEAST_MARGIN, tolerance.allowed(Math.abs(gain), 0) / 4);
            int[] trial = policy.clone();
            trial[anchor] = NONE;
            WideVector upper = quitting(charged(choices, gain + margin), trial, margin, run);
            if (upper != null) {
                WideVector lower = lower(charged(choices.following(policy), gain - margin), anchor, margin, run);
                return lower == null
                        ? null
                        : new WideGain(
                                new Range(gain - margin, gain + margin),
                                (side, state) -> (side == Side.UPPER ? upper : lower).terms(state));
            }
            if (anchor(choices, trial) == NONE) {
                return null;
            }
            System.arraycopy(trial, 0, policy, 0, policy.length);
        }
        return null;
    }

    /** A state of a recurrent class, to which the policy is then made to lead from everywhere. A state without a pair quits. */
    private static int anchor(Choices choices, int[] policy) {
        Choices chain = choices.following(policy);
        EndComponents classes = EndComponents.of(new Reachability(chain));
        if (classes.count() == 0) {
            return NONE;
        }
        int anchor = classes.best(classes.states(), settled(chain, classes.states()))[0];
        Reachability paths = new Reachability(choices);
        paths.steerTowards(
                Flags.where(policy.length, state -> classes.of()[state] == 0), Flags.all(choices.pairs()), policy);
        return anchor;
    }

    /** Roughly where a chain is after a while, from all of some states. It stands still half the time, so that no period shows. */
    public static double[] settled(Choices chain, boolean[] from) {
        double[] mass = Vectors.tabulate(chain.states, state -> from[state] ? 1 : 0);
        for (int step = 0; step < STEPS_TO_SETTLE; step++) {
            double[] next = Vectors.times(mass, 0.5);
            for (int state = 0; state < mass.length; state++) {
                int pair = chain.firstPair[state];
                for (int k = from[state] ? chain.begin(pair) : 0; from[state] && k < chain.end(pair); k++) {
                    next[chain.rows.column[k]] += 0.5 * mass[state] * chain.rows.probability[k];
                }
            }
            mass = next;
        }
        return mass;
    }

    /** What a chain earns between two visits to a state, over the steps that this takes. NaN if it cannot tell. */
    private static double gainOf(Choices chain, int anchor, Run run) {
        Choices cut =
                chain.select(Flags.where(chain.states, pair -> pair != anchor)).choices();
        Function<double[], WideVector> solver = Evaluators.exact(cut, run.monitor()::isOutOfTime);
        if (solver == null) {
            return Double.NaN;
        }
        double[] sums = new double[2];
        for (int k = 0; k < sums.length; k++) {
            double[] each = k == 0 ? Arrays.copyOf(chain.reward, chain.states) : Vectors.filled(chain.states, 1.0);
            sums[k] = each[anchor];
            each[anchor] = 0;
            WideVector until = solver.apply(each);
            sums[k] += !until.isFinite()
                    ? Double.NaN
                    : chain.rows.expect(chain.row[anchor], Vectors.tabulate(chain.states, until::get));
        }
        return sums[0] / sums[1];
    }

    private static Choices charged(Choices choices, double charge) {
        return choices.withRewards(
                Vectors.tabulate(choices.pairs(), pair -> choices.reward[pair] - charge),
                Vectors.tabulate(
                        choices.pairs(),
                        pair -> choices.rewardError(pair) + choices.rounding * Math.abs(choices.reward[pair])));
    }

    /** Values that no pair of a chain lowers, which show that its gain is 0 or more. */
    private static @Nullable WideVector lower(Choices chain, int anchor, double margin, Run run) {
        Choices cut =
                chain.select(Flags.where(chain.states, pair -> pair != anchor)).choices();
        WideVector values = new WidePolicyIteration(
                        SparseProblem.shortestPath(cut), -1, bonus(margin), run.unreported())
                .bounds(cut.firstPairs());
        return values != null && WideBounds.hold(SparseProblem.shortestPath(chain), values, -1) ? values : null;
    }

    /** Upper bounds for a process that may quit at any time, for nothing. It improves the policy in place, in which no pair is to quit. */
    private static @Nullable WideVector quitting(Choices choices, int[] policy, double margin, Run run) {
        int states = choices.states;
        ChoicesBuilder free = new ChoicesBuilder(states + 1, choices.pairs() + states, choices.transitions() + states);
        int[] own = Vectors.filled(states + 1, NONE);
        for (int state = 0; state < states; state++) {
            for (int pair : choices.pairsOf(state)) {
                free.rows.add(choices.rows, choices.row[pair]);
                free.finishPair(choices.reward[pair], choices.rewardError(pair));
            }
            free.rows.add(states, 1);
            int quit = free.finishPair(0, 0);
            own[state] = policy[state] == NONE ? quit : policy[state] + state;
            free.finishState();
        }
        free.finishState();
        WideVector values = new WidePolicyIteration(
                        SparseProblem.shortestPath(free.build(choices.rounding)), 1, bonus(margin), run)
                .bounds(own);
        Arrays.setAll(policy, state -> own[state] - state == choices.firstPair[state + 1] ? NONE : own[state] - state);
        return values;
    }

    private static double bonus(double margin) {
        return Math.max(WidePolicyIteration.LEAST_BONUS, margin / 64);
    }
}
