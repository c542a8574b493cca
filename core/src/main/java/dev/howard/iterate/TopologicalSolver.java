package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.graph.StrongComponents;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves a problem one strongly connected component at a time, each after those that it leads to. A state on no cycle
 * takes one backup, a component whose cycles are seldom taken a few sweeps, and only what is left goes through the loop.
 *
 * <p>The components come in waves. A wave's states on no cycle are solved in order, and then its other components side by side.
 */
final class TopologicalSolver {
    /** With more transitions for each state, to note which states a change concerns costs as much as to update them all. */
    private static final int MOST_TRANSITIONS_TO_TRACK = 64;

    /** Solving a component costs at least so many passes over it. */
    private static final int LEAST_PASSES = 8;

    private final int[] componentOf;
    private final Graph members;
    private final @Nullable Graph into;

    /** From each wave to its components. */
    private final Graph waves;

    /** By component, whether sweeps have been too slow for it. */
    private final boolean[] slow;

    /** By state, its number within its component. */
    private int @Nullable [] local;

    /** Whether an earlier problem has been solved, so that a component that is not slow is known to be fast. */
    private boolean visited;

    /** Serves every problem with these components. */
    TopologicalSolver(Choices choices, StrongComponents components, WorkerPool pool) {
        componentOf = components.of();
        members = components.members();
        slow = new boolean[members.nodes()];
        into = choices.transitions() > (long) MOST_TRANSITIONS_TO_TRACK * choices.states
                ? null
                : choices.cache().get("predecessors on cycles", () -> predecessorsOnCycles(choices));
        waves = Waves.of(choices, components, pool);
    }

    private Graph predecessorsOnCycles(Choices choices) {
        boolean[] onCycle = Flags.where(choices.states, state -> members.degree(componentOf[state]) > 1);
        return Graph.of(choices, choices.pairsOf(onCycle)).reversed(choices.states);
    }

    void solve(SparseProblem problem, Guess guess, ResidualLimits limits, Run run) {
        ComponentSweeps sweeps = new ComponentSweeps(problem, into, guess, limits, run);
        long workOfState = LEAST_PASSES * Math.ceilDiv(problem.choices().transitions(), problem.states());
        int[] cyclic = new int[problem.states() / 2];
        for (int wave = 0; wave < waves.nodes(); wave++) {
            int count = 0;
            long states = 0;
            for (int k = waves.start[wave]; k < waves.start[wave + 1]; k++) {
                int component = waves.target[k];
                if (k % Reachability.POLL_EVERY == 0 && run.isOverdue()) {
                    return;
                }
                if (members.degree(component) == 1) {
                    sweeps.settle(members.first(component));
                } else {
                    cyclic[count++] = component;
                    states += members.degree(component);
                }
            }
            int small = 0;
            for (int k = 0; k < count; k++) {
                long size = members.degree(cyclic[k]);
                // The rounds of a small component say nothing about the whole.
                boolean shown = 4 * size > problem.states();
                if (shown || 2 * size > states) {
                    solve(cyclic[k], sweeps, problem, guess, limits, shown ? run : run.unreported());
                } else {
                    cyclic[small++] = cyclic[k];
                }
            }
            if (small == 0) {
                continue;
            }
            run.pool().forEach(small, workOfState * states, (from, to) -> {
                ComponentSweeps own = sweeps.forAnotherThread();
                Run alone = run.onOneThread();
                for (int k = from; k < to; k++) {
                    solve(cyclic[k], own, problem, guess, limits, alone);
                }
            });
        }
        visited = true;
    }

    /** Solves a component that has cycles. */
    private void solve(
            int component, ComponentSweeps sweeps, SparseProblem problem, Guess guess, ResidualLimits limits, Run run) {
        if (run.isOverdue() || (!slow[component] && sweeps.converges(members.targets(component), visited))) {
            return;
        }
        slow[component] = true;
        if (members.degree(component) == problem.choices().deciding) {
            StateRule.iterate(problem, guess, limits, run);
        } else {
            solveTogether(problem, guess, limits, run, members.targets(component), local());
        }
    }

    private synchronized int[] local() {
        local = local == null ? members.ranks(componentOf.length) : local;
        return local;
    }

    /** Runs the loop on one component. {@code local} gives each state its number within its component. */
    private void solveTogether(
            SparseProblem problem, Guess guess, ResidualLimits limits, Run run, int[] states, int[] local) {
        SparseProblem part = problem.with(extract(problem, guess.values(), states, local));
        int[] first = problem.choices().firstPair;
        int[] partFirst = part.choices().firstPair;
        int[] policy = Vectors.filled(part.states(), NONE);
        for (int i = 0; i < states.length; i++) {
            int pair = guess.policy()[states[i]];
            policy[i] = pair == NONE ? NONE : pair - first[states[i]] + partFirst[i];
        }
        Guess partGuess = new Guess(
                policy, Arrays.copyOf(Vectors.gather(guess.values(), states), part.states()), null, guess.informed());
        StateRule.iterate(part, partGuess, limits.of(states, part.states()), run);
        for (int i = 0; i < states.length; i++) {
            guess.policy()[states[i]] = policy[i] == NONE ? NONE : policy[i] - partFirst[i] + first[states[i]];
            guess.values()[states[i]] = partGuess.values()[i];
        }
    }

    /** One component as a process of its own, in which leaving pays the value reached, and leads to one more, terminal state. */
    private Choices extract(SparseProblem problem, double[] values, int[] states, int[] local) {
        Choices choices = problem.choices();
        int pairs = 0;
        long entries = 0;
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                pairs++;
                entries += choices.end(pair) - choices.begin(pair);
            }
        }
        ChoicesBuilder part = new ChoicesBuilder(states.length + 1, pairs, entries);
        boolean mayLeave = false;
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                double beyond = 0;
                double leaves = 0;
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    int next = choices.rows.column[k];
                    if (componentOf[next] == componentOf[state]) {
                        part.rows.add(local[next], choices.rows.probability[k]);
                    } else {
                        leaves += choices.rows.probability[k];
                        beyond += choices.rows.probability[k] * values[next];
                    }
                }
                if (leaves > 0) {
                    part.rows.add(states.length, leaves);
                    mayLeave = true;
                }
                part.finishPair(choices.reward[pair] + problem.discount() * beyond, 0);
            }
            part.finishState();
        }
        if (mayLeave) {
            part.finishState();
        }
        return part.build(choices.rounding);
    }
}
