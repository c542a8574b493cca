package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;

/**
 * A first policy for a model in which values must travel far, where improvement would carry them only a few steps in each
 * round. It searches breadth first and backwards from the best states, along each action's likeliest move, and backs each state
 * up as it meets it.
 */
final class BackwardSearch {
    private BackwardSearch() {}

    /** Gives the guess another policy and other values. Its present values say which states are the best. */
    static void overwrite(Guess guess, SparseProblem problem, WorkerPool pool) {
        Graph into = likeliestMoves(problem.choices(), pool).reversed(problem.states());
        int[] order = into.breadthFirst(ValueOrder.descending(guess.values(), pool));
        Arrays.fill(guess.values(), Double.NaN);
        int[] before = guess.policy().clone();
        Arrays.fill(guess.policy(), NONE);
        GreedyBackup greedy = GreedyBackup.withUnknownValues(problem, guess);
        for (int state : order) {
            guess.values()[state] = greedy.apply(state);
            // After an overflow, no action is the best.
            guess.policy()[state] = guess.policy()[state] == NONE ? before[state] : guess.policy()[state];
        }
    }

    /** The graph has no loops, and few repeated edges. */
    private static Graph likeliestMoves(Choices choices, WorkerPool pool) {
        int[] moves = new int[choices.pairs()];
        pool.forEachItem(choices.states, choices.transitions(), state -> {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                moves[pair] = likeliestMove(choices, state, pair);
            }
        });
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
