package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.graph.StrongComponents;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Solves a problem one strongly connected component at a time, each after those that it leads to. A state on no cycle
 * takes one backup, a component whose cycles are seldom taken a few sweeps, and only what is left goes through the loop.
 */
final class TopologicalSolver {
    private final int[] componentOf;
    private final Graph members;
    private final Graph into;

    /** The components that sweeps have been too slow for. */
    private final BitSet slow = new BitSet();

    /** Whether an earlier problem has been solved, so that a component that is not slow is known to be fast. */
    private boolean visited;

    /** Serves every problem with these components. */
    TopologicalSolver(Choices choices, StrongComponents components) {
        componentOf = components.of();
        members = components.members();
        into = choices.cache().get("predecessors on cycles", () -> predecessorsOnCycles(choices));
    }

    private Graph predecessorsOnCycles(Choices choices) {
        boolean[] cyclic = new boolean[choices.pairs()];
        for (int state = 0; state < choices.states; state++) {
            boolean onCycle = members.degree(componentOf[state]) > 1;
            Arrays.fill(cyclic, choices.firstPair[state], choices.firstPair[state + 1], onCycle);
        }
        return Graph.of(choices, cyclic).reversed(choices.states);
    }

    void solve(SparseProblem problem, Guess guess, ResidualLimits limits, Run run) {
        ComponentSweeps sweeps = new ComponentSweeps(problem, into, guess, limits, run);
        int[] local = null;
        for (int component = 0; component < members.nodes(); component++) {
            if ((component % Reachability.POLL_EVERY == 0 || members.degree(component) > 1) && run.isOverdue()) {
                return;
            }
            if (members.degree(component) == 1) {
                sweeps.settle(members.first(component));
            } else if (slow.get(component) || !sweeps.converges(members.targets(component), visited)) {
                slow.set(component);
                if (members.degree(component) == problem.choices().deciding) {
                    StateRule.iterate(problem, guess, limits, run);
                    continue;
                }
                local = local == null ? members.ranks(problem.states()) : local;
                // The rounds of a small component say nothing about the whole.
                Run shown = 4L * members.degree(component) > problem.states() ? run : run.unreported();
                solveTogether(problem, guess, limits, shown, members.targets(component), local);
            }
        }
        visited = true;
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
