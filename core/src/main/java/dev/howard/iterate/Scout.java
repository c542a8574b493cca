package dev.howard.iterate;

import dev.howard.graph.Graph;
import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Ranking;
import java.util.Arrays;

/**
 * A first policy for a model in which values must travel far, where improvement would carry them only a few steps in
 * each round. It searches backwards from the best states, along each action's likeliest move, and values each state
 * that it meets as if a step to one not yet met left the process where it is.
 */
final class Scout {
    private Scout() {}

    /** Overwrites the guess. Its values say which states are the best. */
    static void survey(Problem problem, Guess guess) {
        Choices choices = problem.choices();
        Graph into = likeliestMoves(choices).reversed(choices.states);
        int[] queue = new int[choices.states];
        boolean[] queued = new boolean[choices.states];
        int tail = 0;
        int head = 0;
        for (int root : Ranking.descending(guess.values)) {
            if (!queued[root]) {
                queued[root] = true;
                queue[tail++] = root;
            }
            for (; head < tail; head++) {
                for (int edge = into.start[queue[head]]; edge < into.start[queue[head] + 1]; edge++) {
                    if (!queued[into.target[edge]]) {
                        queued[into.target[edge]] = true;
                        queue[tail++] = into.target[edge];
                    }
                }
            }
        }
        // 1 for a state that has been met, so that an expectation of it is the probability of meeting one.
        double[] met = new double[choices.states];
        Arrays.fill(guess.values, 0);
        for (int state : queue) {
            choose(problem, guess, met, state);
            met[state] = 1;
        }
    }

    private static void choose(Problem problem, Guess guess, double[] met, int state) {
        Choices choices = problem.choices();
        double best = choices.isTerminal(state) ? 0 : Double.NEGATIVE_INFINITY;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            double moves = choices.exit(pair) + choices.rows.expect(choices.row[pair], met);
            double q = problem.q(pair, guess.values) / (problem.leak() + problem.discount() * moves);
            if (q > best) {
                best = q;
                guess.policy[state] = pair;
            }
        }
        guess.values[state] = best;
    }

    private static Graph likeliestMoves(Choices choices) {
        int[] start = new int[choices.states + 1];
        int[] target = new int[choices.pairs()];
        int edges = 0;
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                int move = likeliestMove(choices, state, pair);
                if (move != state && (edges == start[state] || target[edges - 1] != move)) {
                    target[edges++] = move;
                }
            }
            start[state + 1] = edges;
        }
        return new Graph(start, target);
    }

    private static int likeliestMove(Choices choices, int state, int pair) {
        int move = state;
        double chance = 0;
        for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
            if (choices.rows.probability[k] > chance && choices.rows.column[k] != state) {
                chance = choices.rows.probability[k];
                move = choices.rows.column[k];
            }
        }
        return move;
    }
}
