package dev.howard.iterate;

import static dev.howard.kernel.Choices.NONE;

import dev.howard.graph.Components;
import dev.howard.graph.Graph;
import dev.howard.kernel.Choices;
import dev.howard.kernel.ChoicesBuilder;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Vectors;

/**
 * Solves a problem one strongly connected component at a time, each after those that it leads to. A state on no cycle
 * takes one backup, and only what is left goes through the loop.
 */
final class Stages {
    private final int[] component;
    private final Graph members;

    /** By state, its number within its component. */
    private final int[] local;

    /** Serves every problem with these transitions. */
    Stages(Choices choices) {
        Components components = Components.of(Graph.of(choices, pair -> true));
        component = components.of;
        members = components.members();
        local = members.ranks();
    }

    void solve(Problem problem, Guess guess, Limits limits, Run run) {
        if (members.nodes() == 1 && problem.states() > 1) {
            new PolicyIteration(problem, guess, new StateGoal(problem, limits), run).run();
            return;
        }
        for (int stage = 0; stage < members.nodes(); stage++) {
            if (members.degree(stage) == 1) {
                solveAlone(problem, guess, members.target[members.start[stage]]);
            } else {
                // The rounds of a small component say nothing about the whole.
                boolean major = 4L * members.degree(stage) > problem.states();
                solveTogether(problem, guess, limits, major ? run : run.unreported(), stage);
            }
        }
    }

    private static void solveAlone(Problem problem, Guess guess, int state) {
        Choices choices = problem.choices();
        int[] column = choices.rows.column;
        double[] probability = choices.rows.probability;
        double best = choices.isTerminal(state) ? 0 : Double.NEGATIVE_INFINITY;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            double next = 0;
            double leaves = choices.exit(pair);
            boolean loops = false;
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                if (column[k] == state) {
                    loops = true;
                } else {
                    next += probability[k] * guess.values[column[k]];
                    leaves += probability[k];
                }
            }
            double q = choices.reward[pair] + problem.discount() * next;
            q = loops ? q / (problem.leak() + problem.discount() * leaves) : q;
            if (q > best || (q == best && pair == guess.policy[state])) {
                best = q;
                guess.policy[state] = pair;
            }
        }
        guess.values[state] = best;
    }

    private void solveTogether(Problem problem, Guess guess, Limits limits, Run run, int stage) {
        int[] states = members.targets(stage);
        Problem part = problem.with(extract(problem, guess.values, states));
        int[] first = problem.choices().firstPair;
        int[] partFirst = part.choices().firstPair;
        int[] policy = new int[states.length];
        for (int i = 0; i < states.length; i++) {
            int pair = guess.policy[states[i]];
            policy[i] = pair == NONE ? NONE : pair - first[states[i]] + partFirst[i];
        }
        Guess partGuess = new Guess(policy, Vectors.gather(guess.values, states), null, guess.informed);
        new PolicyIteration(part, partGuess, new StateGoal(part, limits.of(states)), run).run();
        for (int i = 0; i < states.length; i++) {
            guess.policy[states[i]] = policy[i] == NONE ? NONE : policy[i] - partFirst[i] + first[states[i]];
            guess.values[states[i]] = partGuess.values[i];
        }
    }

    /** One component as a process of its own, in which leaving is an exit that pays the value reached. */
    private Choices extract(Problem problem, double[] values, int[] states) {
        Choices choices = problem.choices();
        int pairs = 0;
        long entries = 0;
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                pairs++;
                entries += choices.end(pair) - choices.begin(pair);
            }
        }
        ChoicesBuilder part = new ChoicesBuilder(states.length, pairs, entries);
        for (int state : states) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                double beyond = 0;
                part.rows.addExit(choices.exit(pair));
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    int next = choices.rows.column[k];
                    if (component[next] == component[state]) {
                        part.rows.add(local[next], choices.rows.probability[k]);
                    } else {
                        part.rows.addExit(choices.rows.probability[k]);
                        beyond += choices.rows.probability[k] * values[next];
                    }
                }
                part.finishPair(choices.reward[pair] + problem.discount() * beyond, 0);
            }
            part.finishState();
        }
        return part.build(choices.rounding);
    }
}
