package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.ExactSums;
import dev.howard.certify.OutwardRounding;
import dev.howard.certify.Shaping;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Graph;
import dev.howard.iterate.ProvenSolver;
import dev.howard.iterate.WideGain;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The best long-run reward a step within each end component, which is the same from all of its states. */
final class ComponentGains {
    /** Enough to tell the sign of a gain. */
    static final Tolerance SIGN = new Tolerance(0.5, 0);

    /** Rounds without progress after which a process is taken to have several gains. */
    static final int MOST_IDLE_ROUNDS = 3;

    /** By state of a solved component, a pair that earns the gain, and a relative value. */
    final int[] policy;

    final double[] values;

    private final Choices choices;
    private final EndComponents components;

    /** From each component to its states. */
    final Graph members;

    /** By state, its number within its component. */
    private final int[] local;

    private final boolean informed;

    /** By state, the relative value that the gain was proven with: a base, and its error for the lower and the upper side. */
    private final double[][] proven;

    /** By component, the same where it took exact values, by the numbers within it. */
    private final Map<Integer, ExactSums> wide = new HashMap<>();

    ComponentGains(Choices choices, EndComponents components, Guess start) {
        this.choices = choices;
        this.components = components;
        informed = start.informed();
        policy = start.policy().clone();
        values = start.values().clone();
        members = components.members();
        local = members.ranks(choices.states);
        proven = new double[3][choices.states];
    }

    static boolean isWithin(Range gain, Tolerance tolerance) {
        return gain.radius() <= tolerance.allowed(gain.leastSize(), 0);
    }

    /** The {@linkplain dev.howard.certify.BoundedValues#potential relative values} of the solved components, and 0 elsewhere. */
    ExactSums potential() {
        double[][] terms = proven;
        return (side, state) -> {
            ExactSums exact = wide.isEmpty() ? null : wide.get(components.of()[state]);
            return exact != null
                    ? exact.at(side, local[state])
                    : new double[] {terms[0][state], terms[side == Side.UPPER ? 2 : 1][state]};
        };
    }

    /** Bounds on the gain of a component. */
    Range solve(int component, Tolerance tolerance, Run run) {
        run.abandonIfOverdue();
        int[] states = members.targets(component);
        int[] pairs = Arrays.stream(states)
                .flatMap(state -> Arrays.stream(choices.pairsOf(state)))
                .filter(pair -> components.inside()[pair])
                .toArray();
        // Sweeps would go round a periodic chain for ever. Standing still half the time changes no gain.
        boolean lazy = run.isTruncated();
        Choices part = pairs.length == choices.pairs() && states.length == choices.states && !lazy
                ? choices
                : extract(states, pairs.length, lazy);
        int[] first =
                Vectors.tabulateInts(states.length, i -> Math.max(NONE, Arrays.binarySearch(pairs, policy[states[i]])));
        Guess guess = new Guess(first, Vectors.gather(values, states), null, informed);
        Vectors.shift(guess.values(), -guess.values()[0]);
        Run shown = 4L * states.length > choices.states ? run : run.unreported();
        double[][] terms = new double[3][states.length];
        Range gain = refine(part, guess, tolerance, terms, shown);
        if (gain.leastSize() == 0 && gain.size() > 0 && Cancellation.isFair(part, guess, run)) {
            gain = Range.ZERO;
            terms = new double[3][states.length];
            terms[0] = Cancellation.exactValues(part, guess);
        }
        wide.remove(component);
        if (!isWithin(gain, tolerance) && !run.mustStop()) {
            gain = widely(component, part, guess, gain, tolerance, lazy ? 0.5 : 1, shown);
        }
        for (int i = 0; i < states.length; i++) {
            policy[states[i]] = pairs[guess.policy()[i] == NONE ? part.firstPair[i] : guess.policy()[i]];
            values[states[i]] = guess.values()[i];
            for (int k = 0; k < terms.length; k++) {
                proven[k][states[i]] = lazy ? terms[k][i] / 2 : terms[k][i];
            }
        }
        return gain;
    }

    /** The gain from exact relative values, which are then kept, times a factor; or else the one that is known. */
    private Range widely(
            int component, Choices part, Guess guess, Range known, Tolerance tolerance, double factor, Run run) {
        int[] tried = Vectors.tabulateInts(
                part.states, i -> guess.policy()[i] == NONE ? part.firstPair[i] : guess.policy()[i]);
        WideGain found = WideGain.solve(part, tried, tolerance, run);
        if (found == null || found.gain().radius() >= known.radius()) {
            return known;
        }
        System.arraycopy(tried, 0, guess.policy(), 0, tried.length);
        Arrays.setAll(guess.values(), i -> Vectors.sum(found.potential().at(Side.UPPER, i)));
        wide.put(component, (side, i) -> Vectors.times(found.potential().at(side, i), factor));
        return found.gain();
    }

    /**
     * Where the values are too large to show the gain, solves for their error, as long as that helps: with the rewards
     * rounded up and then down, so that the rounding in a state counts only as often as the state is visited.
     *
     * @param terms is given what the result is {@link #proven} with
     */
    private static Range refine(Choices part, Guess guess, Tolerance tolerance, double[][] terms, Run run) {
        Range gain = ProvenSolver.gain(part, guess, tolerance, run, Integer.MAX_VALUE);
        terms[0] = guess.values().clone();
        while (!isWithin(gain, tolerance) && Double.isFinite(gain.radius()) && !run.mustStop()) {
            SparseProblem shaped =
                    Shaping.without(guess.values(), new SparseProblem(part, new ProblemKind.Average()), run.pool());
            Guess error = new Guess(guess.policy().clone(), new double[part.states]);
            Choices above = OutwardRounding.up(shaped).problem.choices();
            Range upper = ProvenSolver.gain(above, error, tolerance.times(0.25), run, Integer.MAX_VALUE);
            Choices below = OutwardRounding.down(shaped).problem.choices().following(error.policy());
            Guess earned = new Guess(below.firstPairs(), error.values().clone());
            Range lower = ProvenSolver.gain(below, earned, tolerance.times(0.25), run.auxiliary(), MOST_IDLE_ROUNDS);
            Range finer = new Range(lower.low(), upper.high());
            if (!(finer.radius() < gain.radius() / 2)) {
                break;
            }
            gain = finer;
            terms[0] = guess.values().clone();
            terms[1] = earned.values();
            terms[2] = error.values();
            System.arraycopy(error.policy(), 0, guess.policy(), 0, part.states);
            Vectors.add(guess.values(), error.values());
        }
        return gain;
    }

    private Choices extract(int[] states, int pairs, boolean lazy) {
        ChoicesBuilder part = new ChoicesBuilder(states.length, pairs, pairs);
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (components.inside()[pair]) {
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
