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
import dev.howard.iterate.ProvenSolver;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The long-run reward a step: Howard's multichain policy iteration, arranged by end components. The process settles in
 * one of them, so it finds the best gain within each; then the best way to settle, which is the first optimality
 * equation; and then, among ways that tie, the one with the best bias, which is the second.
 */
final class AverageReward {
    /** Near enough to 1 to rank ways by their bias, and below it, so that a cycle among them does no harm. */
    private static final double DISCOUNT_FOR_BIAS = 0.999999;

    private static final Tolerance TOLERANCE_OF_A_BIAS = new Tolerance(1e-8, 1);

    private final Choices choices;
    private final Reachability paths;
    private final EndComponents components;
    private final Tolerance tolerance;
    private final Run run;

    /** The relative values that prove that the idle components do no better. */
    private ExactSums idlePotential = ExactSums.ZERO;

    private AverageReward(Choices choices, Tolerance tolerance, Run run) {
        this.choices = choices;
        this.paths = new Reachability(choices, run::abandonIfOverdue);
        this.components = EndComponents.of(paths);
        this.tolerance = tolerance;
        this.run = run;
    }

    /** For a process without choices, whose end components are its recurrent classes. */
    static AverageReward ofChain(Choices chain, Run run) {
        return new AverageReward(chain, TOLERANCE_OF_A_BIAS, run);
    }

    static BoundedValues solve(Choices choices, Guess start, Tolerance tolerance, Run run) {
        Guess from = start;
        if (!choices.mayEnd && run.method() == Method.AUTO) {
            // Most models have one gain, and show it sooner than their graph could be analysed.
            Range gain = ProvenSolver.gain(choices, start, tolerance.times(0.9), run, ComponentGains.MOST_IDLE_ROUNDS);
            if (ComponentGains.isWithin(gain, tolerance.times(0.95)) || run.mustStop()) {
                BoundedValues answer = BoundedValues.unproven(choices, start.policy(), start.values());
                for (int state = 0; state < choices.states && Double.isFinite(gain.radius()); state++) {
                    answer.setWithin(state, gain.middle(), gain.radius());
                }
                answer.potential = (_, state) -> new double[] {start.values()[state]};
                return answer;
            }
            from = new Guess(start.policy(), start.values());
        }
        AverageReward average = new AverageReward(choices, tolerance, run);
        BoundedValues answer = average.bestGain(from);
        try {
            return average.withBestBias(answer);
        } catch (Run.Abandoned e) {
            return answer;
        }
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
        Range[] gain = new Range[components.count()];
        Arrays.setAll(
                gain,
                component -> idle[gains.members.first(component)] ? Range.ZERO : gains.solve(component, each, run));
        Arrays.setAll(
                staying, state -> components.contains(state) && !idle[state] ? gains.policy[state] : staying[state]);
        BoundedValues answer = settle(gain, staying);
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
        boolean[] usable = Flags.both(components.inside(), paths.pairsOf(canIdle));
        Cycles cycles = new Cycles(paths, usable, policy.clone(), run);
        idlePotential = cycles.potential;
        boolean[] better = Flags.where(choices.states, state -> cycles.gaining[state] || cycles.undecided[state]);
        return Flags.without(canIdle, paths.mayReach(better, usable));
    }

    /** The best expected gain of the component in which the process stays. */
    private BoundedValues settle(Range[] gain, int[] staying) {
        BoundedValues answer = BoundedValues.zero(staying.clone());
        if (!Double.isFinite(Range.union(Arrays.asList(gain)).size())) {
            return BoundedValues.unproven(choices, staying, answer.value);
        }
        Choices unpaid = choices.withRewards(new double[choices.pairs()], null);
        boolean[] open = Flags.where(choices.states, state -> !choices.isTerminal(state));
        Region all = new Region(open, Flags.all(choices.pairs()));
        new ShortestPathReduction(paths, unpaid, all, components, component -> gain[component], run.windingUp())
                .solveInto(answer, Guess.blank(choices.states), tolerance.times(0.5));

        return answer;
    }

    /** Improves the way to the recurrent states, and keeps the new policy if it is proven to earn the gain as well. */
    private BoundedValues withBestBias(BoundedValues answer) {
        if (!choices.hasChoice || run.mustStop()) {
            return answer;
        }
        AverageReward chain = ofChain(choices.following(answer.policy), run.auxiliary());
        boolean[] recurrent = chain.components.states();
        double[] gain = answer.value;
        boolean[] candidates = Flags.where(choices.pairs(), pair -> {
            int state = paths.stateOf(pair);
            double room = 1e-9 * (Math.abs(gain[state]) + answer.radius(state));
            return !recurrent[state]
                    && (pair == answer.policy[state]
                            || choices.rows.expect(choices.row[pair], gain) >= gain[state] - room);
        });
        Choices.Selection ways = choices.select(candidates);
        if (!ways.choices().hasChoice) {
            return answer;
        }
        double[] bias = chain.bias();
        Arrays.setAll(bias, state -> recurrent[state] ? bias[state] : 0);
        Choices relative = ways.withRewards(pair ->
                choices.reward[pair] - gain[paths.stateOf(pair)] + choices.rows.expect(choices.row[pair], bias));
        SparseProblem problem = SparseProblem.discounted(relative, DISCOUNT_FOR_BIAS);
        int[] chosen = ProvenSolver.values(problem, Guess.blank(choices.states), tolerance, run.auxiliary()).policy;
        int[] policy = Vectors.tabulateInts(
                choices.states, state -> chosen[state] == NONE ? answer.policy[state] : ways.origin(chosen[state]));

        BoundedValues earned = new AverageReward(choices.following(policy), tolerance.times(0.1), run.auxiliary())
                .bestGain(Guess.blank(choices.states));
        BoundedValues improved = answer.earning(policy, earned);
        return tolerance.excess(improved) <= 1 ? improved : answer;
    }

    /**
     * The bias of a {@linkplain #ofChain chain}: the expected sum of reward minus gain, in the mean over the number of steps. It
     * averages to 0 over each recurrent class.
     */
    double[] bias() {
        ComponentGains relative = new ComponentGains(choices, components, Guess.blank(choices.states));
        double[] gain = extended(solveEach(relative), _ -> 0);

        // Relative values are the bias but for a constant in each class: their mean, which is their gain as rewards.
        Choices asRewards = choices.withRewards(pair -> relative.values[paths.stateOf(pair)]);
        double[] bias = solveEach(new ComponentGains(asRewards, components, Guess.blank(choices.states)));
        Arrays.setAll(bias, state -> relative.values[state] - bias[state]);

        return extended(bias, pair -> choices.reward[pair] - gain[paths.stateOf(pair)]);
    }

    /** By state, the gain of its class, or 0. */
    private double[] solveEach(ComponentGains gains) {
        double[] byClass = Vectors.tabulate(
                components.count(),
                number -> gains.solve(number, tolerance, run).middle());
        return Vectors.tabulate(
                choices.states,
                state -> components.contains(state) ? byClass[components.of()[state]] : 0);
    }

    /** Extends values of the recurrent states to the others, which collect rewards on their way there. */
    private double[] extended(double[] values, IntToDoubleFunction rewardOfPair) {
        Choices passing = choices.select(Flags.not(components.inside()))
                .withRewards(pair -> rewardOfPair.applyAsDouble(pair) + choices.rows.expect(choices.row[pair], values));
        SparseProblem problem = SparseProblem.shortestPath(passing);
        double[] all = ProvenSolver.values(problem, Guess.blank(choices.states), tolerance, run).value;
        Vectors.add(all, values);
        return all;
    }
}
