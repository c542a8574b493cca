package dev.howard.criteria;

import static dev.howard.kernel.Choices.NONE;

import dev.howard.certify.Outward;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Graph;
import dev.howard.iterate.Engine;
import dev.howard.iterate.Guess;
import dev.howard.iterate.Run;
import dev.howard.kernel.Choices;
import dev.howard.kernel.ChoicesBuilder;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Range;
import dev.howard.kernel.Vectors;
import dev.howard.method.Method;
import java.util.Arrays;

/** The best long-run reward a step within each end component, which is the same from all of its states. */
final class Gains {
    /** Enough to tell the sign of a gain. */
    static final Tolerance SIGN = new Tolerance(0.5, 0);

    /** Rounds without progress after which a process is taken to have several gains. */
    static final int IDLE_ROUNDS = 3;

    /** A gain below this share of the rewards, of both signs, that it is made of, cannot be told from 0. */
    private static final double CANCELLED = 1e-12;

    /** By state of a solved component, a pair that earns the gain, and a relative value. */
    final int[] policy;

    final double[] values;

    private final Choices choices;
    private final EndComponents components;
    private final Graph members;
    private final int[] local;
    private final boolean informed;

    Gains(Choices choices, EndComponents components, Guess start) {
        this.choices = choices;
        this.components = components;
        informed = start.informed;
        policy = start.policy.clone();
        values = start.values.clone();
        members = components.members();
        local = members.ranks(choices.states);
    }

    static boolean isWithin(Range gain, Tolerance tolerance) {
        return gain.radius() <= tolerance.allowed(gain.leastSize(), 0);
    }

    /** Whether a sum is no more than the rounding of rewards of some size. */
    static boolean isRounding(Range sum, double rewards) {
        return sum.size() <= CANCELLED * rewards;
    }

    /** Bounds on the gain of a component. */
    Range solve(int component, Tolerance tolerance, Run run) {
        int[] states = members.targets(component);
        int[] pairs = Arrays.stream(states)
                .flatMap(state -> Arrays.stream(choices.pairsOf(state)))
                .filter(pair -> components.inside[pair])
                .toArray();
        // Sweeps would go round a periodic chain for ever. Standing still half the time changes no gain.
        boolean lazy = run.method() == Method.VALUE || run.method() == Method.MODIFIED;
        Choices part = pairs.length == choices.pairs() && states.length == choices.states && !lazy
                ? choices
                : extract(states, pairs.length, lazy);
        int[] first = new int[states.length];
        Arrays.setAll(first, i -> Math.max(NONE, Arrays.binarySearch(pairs, policy[states[i]])));
        Guess guess = new Guess(first, Vectors.gather(values, states), null, informed);
        Vectors.shift(guess.values, -guess.values[0]);
        Range gain = refine(part, guess, tolerance, 4L * states.length > choices.states ? run : run.unreported());
        for (int i = 0; i < states.length; i++) {
            policy[states[i]] = pairs[guess.policy[i] == NONE ? part.firstPair[i] : guess.policy[i]];
            values[states[i]] = guess.values[i];
        }
        return gain.leastSize() == 0 && isCancelled(gain, part, guess.policy, run) ? Range.ZERO : gain;
    }

    /**
     * Where the values are too large to show the gain, solves for their error, as long as that helps: with the rewards
     * rounded up and then down, so that the rounding in a state counts only as often as the state is visited.
     */
    private static Range refine(Choices part, Guess guess, Tolerance tolerance, Run run) {
        Range gain = Engine.gain(part, guess, tolerance, run, Integer.MAX_VALUE).proven();
        while (!isWithin(gain, tolerance) && Double.isFinite(gain.radius()) && !run.mustStop()) {
            Problem shaped = Shaping.without(guess.values, Problem.undiscounted(part), run.team());
            Guess error = new Guess(guess.policy.clone(), new double[part.states], null, true);
            Choices above = Outward.up(shaped).problem.choices();
            Range upper = Engine.gain(above, error, tolerance.times(0.25), run, Integer.MAX_VALUE)
                    .proven();
            Choices below = Outward.down(shaped).problem.choices().following(error.policy);
            Guess earned = new Guess(below.firstPairs(), error.values.clone(), null, true);
            Range lower = Engine.gain(below, earned, tolerance.times(0.25), run.auxiliary(), IDLE_ROUNDS)
                    .proven();
            Range finer = new Range(lower.low(), upper.high());
            if (!(finer.radius() < gain.radius() / 2)) {
                break;
            }
            gain = finer;
            System.arraycopy(error.policy, 0, guess.policy, 0, part.states);
            Vectors.add(guess.values, error.values);
        }
        return gain;
    }

    /** Whether a gain is no more than the rounding of the rewards that the policy collects in the long run. */
    private static boolean isCancelled(Range gain, Choices part, int[] policy, Run run) {
        Choices chain = part.following(policy);
        if (chain.pairs() < chain.states || !isRounding(gain, chain.largestReward)) {
            return false;
        }
        double[] sizes = Arrays.stream(chain.reward).map(Math::abs).toArray();
        Range gross = Engine.gain(
                        chain.withRewards(sizes, null), Guess.blank(chain.states), SIGN, run.auxiliary(), IDLE_ROUNDS)
                .proven();
        return isRounding(gain, gross.low());
    }

    private Choices extract(int[] states, int pairs, boolean lazy) {
        ChoicesBuilder part = new ChoicesBuilder(states.length, pairs, pairs);
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (components.inside[pair]) {
                    for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                        part.rows.add(local[choices.rows.column[k]], choices.rows.probability[k]);
                    }
                    if (lazy) {
                        part.rows.add(local[state], 1);
                        part.rows.divide(2);
                    }
                    part.finishPair(choices.reward[pair], choices.rewardError(pair));
                }
            }
            part.finishState();
        }
        return part.build(choices.rounding + 2 * Choices.ROUNDOFF);
    }
}
