package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.operator.InPlaceBackups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.ValueOrder;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A first policy for a model in which values must travel far, where improvement would carry them only a few steps in each
 * round. It searches breadth first and backwards from the states with the best values, along each action's likeliest move, and
 * backs each state up as it meets it.
 */
record BackwardSearch(SparseProblem problem, WorkerPool pool) {
    /** A transition costs so many times as much here as in a pass through memory. */
    private static final int COST_OF_JUMPING = 16;

    /** Gives the guess another policy and other values. Its present values say which states are the best. */
    void overwrite(Guess guess) {
        Graph into = likeliestMoves().reversed(problem.states());
        Graph levels = into.breadthFirst(ValueOrder.descending(guess.values(), pool));
        int[] policy = guess.policy();
        int[] before = policy.clone();
        Arrays.fill(guess.values(), Double.NaN);
        Arrays.fill(policy, NONE);
        backUp(levels, guess);
        // After an overflow, no action is the best.
        Arrays.setAll(policy, state -> policy[state] == NONE ? before[state] : policy[state]);
    }

    /** The threads share each wide level. */
    private void backUp(Graph levels, Guess guess) {
        long workOfState = COST_OF_JUMPING * Math.ceilDiv(problem.choices().transitions(), problem.states());
        List<Part> parts = new ArrayList<>();
        for (int level = 0; level < levels.nodes(); level++) {
            int first = levels.start[level];
            int count = Math.min(InPlaceBackups.MOST_PARTS, pool.parts(workOfState * levels.degree(level)));
            while (parts.size() < count) {
                parts.add(new Part(problem, guess, levels.target));
            }
            pool.inParts(
                    levels.degree(level),
                    count,
                    (part, from, to) -> parts.get(part).backUp(first, first + from, first + to));
        }
    }

    /** One thread's share of each level. It sees the values of the earlier levels, and its own. */
    private static final class Part {
        private final int[] order;
        private final double[] shared;
        private final double[] own;
        private final InPlaceBackups backups;

        /** The place in the order up to which it has all values. */
        private int known;

        Part(SparseProblem problem, Guess guess, int[] order) {
            this.order = order;
            shared = guess.values();
            own = shared.clone();
            backups = new InPlaceBackups(
                    problem.choices(), own, GreedyBackup.withUnknownValues(problem, guess.withValues(own)));
        }

        void backUp(int levelStart, int from, int to) {
            for (; known < levelStart; known++) {
                own[order[known]] = shared[order[known]];
            }
            backups.apply(order, from, to, /* gain= */ 0);
            for (int k = from; k < to; k++) {
                shared[order[k]] = own[order[k]];
            }
        }
    }

    /** The graph has no loops, and few repeated edges. */
    private Graph likeliestMoves() {
        Choices choices = problem.choices();
        int[] moves = new int[choices.pairs()];
        int[] start = new int[choices.states + 1];
        pool.forEach(choices.states, choices.transitions(), (from, to) -> {
            for (int state = from; state < to; state++) {
                start[state + 1] = listMoves(state, moves);
            }
        });
        for (int state = 0; state < choices.states; state++) {
            start[state + 1] += start[state];
        }
        int[] edges = new int[start[choices.states]];
        pool.forEach(choices.states, edges.length, (from, to) -> {
            for (int state = from; state < to; state++) {
                System.arraycopy(moves, choices.firstPair[state], edges, start[state], start[state + 1] - start[state]);
            }
        });
        return new Graph(start, edges);
    }

    /** Writes a state's moves from the place of its first pair on, and returns how many there are. */
    private int listMoves(int state, int[] moves) {
        int first = problem.choices().firstPair[state];
        int end = first;
        for (int pair = first; pair < problem.choices().firstPair[state + 1]; pair++) {
            int move = likeliestMove(state, pair);
            if (move != state && (end == first || moves[end - 1] != move)) {
                moves[end++] = move;
            }
        }
        return end - first;
    }

    private int likeliestMove(int state, int pair) {
        Choices choices = problem.choices();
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
