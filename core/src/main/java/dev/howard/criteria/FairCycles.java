package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.ExactSums;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Total reward where some cycles have gains and losses that cancel, as reward shaping makes them. On such a cycle each reward
 * is a difference {@code h(s) - P h} of a potential. Taking the potential out of all rewards makes moving there free, so the
 * cycles collapse like any free end component, and each value is {@code h} less.
 */
final class FairCycles {

    private static final Tolerance TOLERANCE = new Tolerance(1e-12, Double.POSITIVE_INFINITY);

    /** The end components in which going round earns nothing in the long run: the fair ones, and the free ones. */
    final EndComponents components;

    private final Reachability paths;
    private final Choices choices;
    private final Region open;
    private final EndComponents free;
    private final Run run;

    /** By state, what it earns on the way to the first state of its component, plus an offset; 0 outside them. */
    private final BoundedValues potential;

    /**
     * Finds the cycles and their potential.
     *
     * @param open the states to solve, and their usable pairs
     * @param offset of the potential, as a multiple of its size. Any will do but one that leaves all values at 0, around which
     *     no bounds can be proven
     */
    FairCycles(Reachability paths, Cycles cycles, Region open, double offset, Run run) {
        this.open = open;
        this.paths = paths;
        this.choices = paths.choices;
        this.free = cycles.free;
        this.run = run;
        double[] advantage = without(cycles.values).reward;
        double near = Cancellation.MOST_SHORTFALL * Vectors.largest(cycles.values, choices.states);
        boolean[] fair = Flags.where(
                choices.pairs(),
                pair -> free.inside()[pair] || (cycles.cancelling[paths.stateOf(pair)] && advantage[pair] >= -near));
        components = EndComponents.of(paths, Flags.both(open.pairs(), fair));
        potential = wayToFirstStates();
        double shift = Math.scalb(offset, Math.getExponent(Vectors.largest(potential.value, choices.states)));
        for (int state = 0; state < choices.states; state++) {
            if (components.contains(state)) {
                potential.setWithin(state, potential.value[state] + shift, potential.radius(state));
            }
        }
    }

    /**
     * Writes a policy for the open states that never goes round a fair cycle for ever, and bounds on the best such one.
     * Returns false if doubles cannot show that all pairs of the cycles are fair.
     *
     * @param mayIdle whether staying in a free end component for ever is an option
     */
    boolean solveInto(BoundedValues answer, boolean mayIdle, Guess start, Tolerance tolerance) {
        Choices rest = rest();
        if (rest == null) {
            return false;
        }
        int[] idleState = mayIdle ? routeToIdling(answer.policy) : Vectors.filled(components.count(), NONE);
        Guess guess = new Guess(start.policy(), new double[choices.states], start.order(), start.informed());
        Vectors.subtract(start.values(), potential.value, guess.values(), 0, choices.states);
        new ShortestPathReduction(paths, rest, open, components, component -> worthOfIdling(idleState[component]), run)
                .solveInto(answer, guess, tolerance);
        ExactSums lacking = answer.witness;
        if (lacking == null) {
            return true;
        }
        for (int state = 0; state < choices.states; state++) {
            if (components.contains(state)) {
                answer.value[state] += potential.value[state];
                answer.lower[state] = Math.nextDown(answer.lower[state] + potential.lower[state]);
                answer.upper[state] = Math.nextUp(answer.upper[state] + potential.upper[state]);
            }
        }
        double[] taken = potential.value;
        answer.witness = (side, state) -> {
            double[] terms = lacking.at(side, state);
            double[] all = Arrays.copyOf(terms, terms.length + 1);
            all[terms.length] = taken[state];
            return all;
        };
        answer.cancelling = components.inside();
        return true;
    }

    private BoundedValues wayToFirstStates() {
        int[] rank = components.members().ranks(choices.states);
        boolean[] first = Flags.where(choices.states, state -> components.contains(state) && rank[state] == 0);
        int[] policy = Vectors.filled(choices.states, NONE);
        paths.steerTowards(first, components.inside(), policy);
        SparseProblem way = SparseProblem.shortestPath(choices.following(policy));
        return ProvenSolver.values(way, Guess.blank(choices.states), TOLERANCE, run.auxiliary());
    }

    /** The rewards without the potential, which are 0 within the components; null if one there is not. */
    private @Nullable Choices rest() {
        double[] radius = Vectors.tabulate(choices.states, potential::radius);
        Choices shaped = without(potential.value);
        double[] reward = new double[choices.pairs()];
        double[] error = new double[reward.length];
        for (int pair = 0; pair < reward.length; pair++) {
            double doubt = radius[paths.stateOf(pair)] + choices.rows.expect(choices.row[pair], radius);
            double most = shaped.rewardError(pair) + 1.01 * doubt;
            if (!Double.isFinite(most) || (components.inside()[pair] && shaped.reward[pair] > most)) {
                return null;
            }
            if (!components.inside()[pair]) {
                reward[pair] = shaped.reward[pair];
                error[pair] = most;
            }
        }
        return choices.withRewards(reward, error);
    }

    private Choices without(double[] values) {
        return Shaping.without(values, SparseProblem.shortestPath(choices), run.pool())
                .choices();
    }

    /** By component, the state in which idling for ever is worth most, if there is one. Writes the way there. */
    private int[] routeToIdling(int[] policy) {
        boolean[] canIdle = Flags.both(components.states(), free.states());
        int[] idleState = components.best(canIdle, Vectors.times(potential.value, -1));
        boolean[] idling = Flags.where(
                choices.states,
                state -> canIdle[state]
                        && free.of()[state] == free.of()[idleState[components.of()[state]]]);
        paths.steerTowards(idling, components.inside(), policy);
        return idleState;
    }

    private @Nullable Range worthOfIdling(int idleState) {
        return idleState == NONE ? null : new Range(-potential.upper[idleState], -potential.lower[idleState]);
    }
}
