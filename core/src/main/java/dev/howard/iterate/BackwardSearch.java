package dev.howard.iterate;

import dev.howard.graph.Graph;
import dev.howard.operator.Guess;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.WorkerPool;

/**
 * A first policy for a model in which values must travel far, where improvement would carry them only a few steps in
 * each round. It searches backwards from the best states, along each action's likeliest move, and values each state
 * that it meets as if a step to one not yet met left the process where it is.
 */
final class BackwardSearch {
    private BackwardSearch() {}

    /** Overwrites the guess. Its values say which states are the best. */
    static void survey(SparseProblem problem, Guess guess, WorkerPool pool) {
        Choices choices = problem.choices();
        int[] moves = new int[choices.pairs()];
        pool.forEach(choices.states, choices.transitions(), (from, to) -> likeliestMoves(choices, moves, from, to));
        Graph into = distinct(choices, moves).reversed(choices.states);
        // By state, its value and then 1, once it has been met. The expectation of the 1 is the chance of meeting one.
        double[] met = new double[Math.multiplyExact(2, choices.states)];
        for (int state : into.breadthFirst(ValueOrder.descending(guess.values, pool))) {
            choose(problem, guess, met, state);
        }
    }

    private static void choose(SparseProblem problem, Guess guess, double[] met, int state) {
        Choices choices = problem.choices();
        double best = choices.isTerminal(state) ? 0 : Double.NEGATIVE_INFINITY;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            double next = 0;
            double moves = 0;
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                next += choices.rows.probability[k] * met[2 * choices.rows.column[k]];
                moves += choices.rows.probability[k] * met[2 * choices.rows.column[k] + 1];
            }
            double q =
                    (choices.reward[pair] + problem.discount() * next) / (problem.leak() + problem.discount() * moves);
            if (q > best) {
                best = q;
                guess.policy[state] = pair;
            }
        }
        guess.values[state] = met[2 * state] = best;
        met[2 * state + 1] = 1;
    }

    /** The graph of the moves, without loops and most repeats. It takes over their array. */
    private static Graph distinct(Choices choices, int[] moves) {
        int[] start = new int[choices.states + 1];
        int edges = 0;
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (moves[pair] != state && (edges == start[state] || moves[edges - 1] != moves[pair])) {
                    moves[edges++] = moves[pair];
                }
            }
            start[state + 1] = edges;
        }
        return new Graph(start, moves);
    }

    private static void likeliestMoves(Choices choices, int[] moves, int from, int to) {
        for (int state = from; state < to; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                moves[pair] = likeliestMove(choices, state, pair);
            }
        }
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
