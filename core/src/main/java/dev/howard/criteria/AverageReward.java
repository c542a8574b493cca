package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.ExactSums;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.graph.StrongComponents;
import dev.howard.iterate.ProvenSolver;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * The long-run reward a step: Howard's multichain policy iteration, arranged by end components. The process settles in
 * one of them, so it finds the best gain within each; then the best way to settle, which is the first optimality
 * equation; and then, among ways that tie, the one with the {@link BestBias}.
 */
final class AverageReward {
    private static final double FINER_FOR_TIES = 1e-4;

    private final Choices choices;
    private final Reachability paths;
    private final EndComponents components;
    private final Tolerance tolerance;
    private final Run run;

    /** The relative values that prove that the idle components do no better. */
    private ExactSums idlePotential = ExactSums.ZERO;

    /** By state of a component that is not idle, a pair that earns its gain. */
    private final int[] greedy;

    // By component its own best gain, and by state its relative value.
    private final Range[] gain;
    private final double[] relative;

    private AverageReward(Choices choices, Tolerance tolerance, Run run) {
        this.choices = choices;
        this.paths = new Reachability(choices, run);
        this.components = EndComponents.of(paths);
        this.tolerance = tolerance;
        this.run = run;
        gain = new Range[components.count()];
        relative = new double[choices.states];
        greedy = new int[choices.states];
    }

    static BoundedValues solve(Choices choices, Guess start, Tolerance tolerance, Run run) {
        Guess from = start;
        if (!choices.mayEnd && run.method() == Method.AUTO) {
            // Most models have one gain, and show it sooner than their graph could be analysed.
            Range gain = ProvenSolver.gain(choices, start, tolerance.times(0.9), run, ComponentGains.MOST_IDLE_ROUNDS);
            if (ComponentGains.isWithin(gain, tolerance.times(0.95)) || run.mustStop()) {
                return withOneGain(choices, start, gain, tolerance, run);
            }

            from = new Guess(start.policy(), start.values());
        }
        AverageReward average = new AverageReward(choices, tolerance, run);
        BoundedValues answer = average.bestGain(from);
        return withBestBias(choices, answer, average.relative, () -> average.bestBias(answer), tolerance, run);
    }

    /** From a solved guess. A large model has many near ties, which finer relative values tell from true ones sooner than {@link BestBias}. */
    private static BoundedValues withOneGain(Choices choices, Guess solved, Range gain, Tolerance tolerance, Run run) {
        BoundedValues rough = ofOneGain(choices, solved, gain);
        if (!choices.hasChoice || run.mustStop()) {
            return rough;
        }
        BoundedValues answer = rough;
        if (BestBias.hasTies(choices, rough, solved.values(), run)) {
            Guess finer = new Guess(solved.policy().clone(), solved.values().clone());
            Range narrower = ProvenSolver.gain(
                    choices, finer, tolerance.times(FINER_FOR_TIES), run.auxiliary(), ComponentGains.MOST_IDLE_ROUNDS);
            answer = narrower.radius() < gain.radius() ? ofOneGain(choices, finer, narrower) : rough;
        }
        BoundedValues found = answer;
        double[] relative = Vectors.tabulate(choices.states, state -> found.potential(Side.UPPER, state)[0]);
        return withBestBias(
                choices,
                found,
                relative,
                () -> new BestBias(choices, found, relative, _ -> true, found.policy, run.auxiliary())
                        .policy(/* solved= */ true),
                tolerance,
                run);
    }

    private static BoundedValues ofOneGain(Choices choices, Guess solved, Range gain) {
        BoundedValues answer = BoundedValues.unproven(choices, solved.policy(), solved.values());
        for (int state = 0; state < choices.states && Double.isFinite(gain.radius()); state++) {
            answer.setWithin(state, gain.middle(), gain.radius());
        }
        answer.potential = (_, state) -> new double[] {solved.values()[state]};
        return answer;
    }

    private BoundedValues bestGain(Guess start) {
        ComponentGains gains = new ComponentGains(choices, components, start);
        int[] staying = Vectors.filled(choices.states, NONE);
        boolean[] idle = idleStates(staying);
        BoundedValues answer = bestGain(gains, idle, staying, tolerance.times(0.1));
        // Gains of both signs can cancel in a state that may reach either, and then need more digits.
        boolean enough = tolerance.excess(answer) <= 1 || run.mustStop();
        return enough ? answer : bestGain(gains, idle, staying, tolerance.times(1e-9));
    }

    private BoundedValues bestGain(ComponentGains gains, boolean[] idle, int[] staying, Tolerance each) {

        Arrays.setAll(
                gain,
                component -> idle[gains.members.first(component)] ? Range.ZERO : gains.solve(component, each, run));
        Arrays.setAll(
                staying, state -> components.contains(state) && !idle[state] ? gains.policy[state] : staying[state]);
        BoundedValues answer = settled(paths, components, gain, staying, tolerance, run);
        Arrays.setAll(greedy, state -> idle[state] ? NONE : staying[state]);
        Arrays.setAll(relative, state -> idle[state] ? relative[state] : gains.values[state]);
        ExactSums busy = gains.potential();
        ExactSums noBetter = idlePotential;
        // It takes no relative values to show that idling earns 0.
        answer.potential =
                (side, state) -> (!idle[state] ? busy : side == Side.UPPER ? noBetter : ExactSums.ZERO).at(side, state);
        return answer;
    }

    /** The states of the components whose gain is exactly 0, since they can idle and do no better. Writes how they idle. */
    private boolean[] idleStates(int[] policy) {
        EndComponents free = EndComponents.of(paths, Flags.where(choices.pairs(), pair -> choices.reward[pair] == 0));
        if (free.count() == 0) {
            return new boolean[choices.states];
        }
        paths.chooseAny(free.states(), free.inside(), policy);
        boolean[] canIdle = paths.steerTowards(free.states(), components.inside(), policy);
        boolean[] usable = Flags.both(components.inside(), choices.pairsOf(canIdle));
        Cycles cycles = new Cycles(paths, usable, policy.clone(), run);
        idlePotential = cycles.potential;
        Arrays.setAll(
                relative,
                state -> cycles.cancelling[state]
                        ? cycles.values[state]
                        : Vectors.sum(cycles.potential.at(Side.UPPER, state)));
        boolean[] better = Flags.where(choices.states, state -> cycles.gaining[state] || cycles.undecided[state]);
        return Flags.without(canIdle, paths.mayReach(better, usable));
    }

    /** The best expected gain of the component in which the process stays, by the pairs of a policy. */
    static BoundedValues settled(
            Reachability paths, EndComponents components, Range[] gain, int[] staying, Tolerance tolerance, Run run) {
        Choices choices = paths.choices;
        BoundedValues answer = BoundedValues.zero(staying.clone());
        if (!Double.isFinite(Range.union(Arrays.asList(gain)).size())) {
            return BoundedValues.unproven(choices, staying, answer.value);
        }
        if (tolerance.excess(withinReach(paths, components, gain, answer)) <= 1) {
            return answer;
        }
        answer = BoundedValues.zero(staying.clone());
        Choices unpaid = choices.withRewards(new double[choices.pairs()], null);
        boolean[] open = Flags.where(choices.states, state -> !choices.isTerminal(state));
        Region all = new Region(open, Flags.all(choices.pairs()));
        new ShortestPathReduction(paths, unpaid, all, components, component -> gain[component], run.windingUp())
                .solveInto(answer, Guess.blank(choices.states), tolerance.times(0.5));
        return answer;
    }

    /** Writes bounds that the graph alone gives: the least and the greatest gain that each state may come to. */
    private static BoundedValues withinReach(
            Reachability paths, EndComponents components, Range[] gain, BoundedValues answer) {
        Choices choices = paths.choices;
        StrongComponents stages = paths.components(Flags.all(choices.pairs()));
        for (int stage = 0; stage < stages.count(); stage++) {
            double least = Double.POSITIVE_INFINITY;
            double most = Double.NEGATIVE_INFINITY;
            int[] members = stages.members().targets(stage);
            for (int state : members) {
                Range own = components.contains(state)
                        ? gain[components.of()[state]]
                        : choices.isTerminal(state) ? Range.ZERO : Range.EMPTY;
                least = Math.min(least, own.low());
                most = Math.max(most, own.high());
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                        int next = choices.rows.column[k];
                        least = stages.of()[next] == stage ? least : Math.min(least, answer.lower[next]);
                        most = stages.of()[next] == stage ? most : Math.max(most, answer.upper[next]);
                    }
                }
            }
            for (int state : members) {
                answer.lower[state] = least;
                answer.upper[state] = most;
                answer.value[state] = least / 2 + most / 2;
            }
        }
        answer.witness = answer::bound;
        return answer;
    }

    /** Takes the policy with the best bias, if it is proven to earn the gain as well. See {@link BestBias}. */
    private static BoundedValues withBestBias(
            Choices choices,
            BoundedValues answer,
            double[] relative,
            Supplier<int[]> search,
            Tolerance tolerance,
            Run run) {
        if (!choices.hasChoice || run.mustStop() || tolerance.excess(answer) > 1) {
            return answer;
        }
        try {
            int[] policy = search.get();
            if (Arrays.equals(policy, answer.policy)) {
                return answer;
            }
            Choices chain = choices.following(policy);
            BoundedValues earned = new AverageReward(chain, tolerance.times(0.1), run.auxiliary())
                    .bestGain(new Guess(chain.firstPairs(), relative));
            BoundedValues improved = answer.earning(policy, earned);
            return tolerance.excess(improved) <= 1 ? improved : answer;
        } catch (Run.Abandoned _) {
            return answer;
        }
    }

    private int[] bestBias(BoundedValues answer) {
        IntPredicate isBest = pair -> components.inside()[pair]
                && gain[components.of()[paths.stateOf(pair)]].high() >= answer.lower[paths.stateOf(pair)];
        return new BestBias(choices, answer, relative, isBest, greedy, run.auxiliary()).policy(/* solved= */ false);
    }
}
