package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Models from plain arrays. */
public final class ArrayModels {
    private static final String STARTS_RULE =
            "the row starts must ascend from 0 to the number of next states, and of probabilities";

    private ArrayModels() {}

    public static Mdp<Integer, Integer> dense(double[][][] probabilities, double[][] rewards) {
        int states = probabilities.length;
        require(rewards.length == states, "the probabilities and the rewards differ in their number of states");
        int actions = Arrays.stream(rewards).mapToInt(row -> row.length).max().orElse(0);
        IndexedBuilder<Integer, Integer> builder = builder(states, actions);
        int[] firstPair = new int[states + 1];
        for (int state = 0; state < states; state++) {
            require(
                    probabilities[state].length == rewards[state].length,
                    "state " + state + " needs one row of probabilities for each reward");
            firstPair[state + 1] = Math.addExact(firstPair[state], rewards[state].length);
        }
        ParallelBuild.feed(new DenseFeed(probabilities, rewards, firstPair, Vectors.identity(states)), builder);
        return builder.build(Exits.DECLARED.inferring());
    }

    /** {@code all} lists the states. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record DenseFeed(double[][][] probabilities, double[][] rewards, int[] firstPair, int[] all)
            implements PairFeed {
        @Override
        public int pairs() {
            return firstPair[all.length];
        }

        @Override
        public long work() {
            return (long) pairs() * all.length;
        }

        @Override
        public void feed(int from, int to, IndexedBuilder<?, ?> builder) {
            for (int pair = from, state = 0; pair < to; pair++) {
                while (firstPair[state + 1] <= pair) {
                    state++;
                }
                int action = pair - firstPair[state];
                double[] row = probabilities[state][action];
                if (row.length == all.length) {
                    builder.choice(
                            state, action, rewards[state][action], all, row, 0, row.length, TransitionSink.EXACT);
                } else {
                    builder.choice(state, action);
                    builder.reject("there are " + row.length + " probabilities for " + all.length + " states");
                }
            }
        }
    }

    public static Mdp<Integer, Integer> pairs(
            int[] states, int[] actions, double[] rewards, int[] start, int[] next, double[] probabilities) {
        int pairs = states.length;
        require(
                actions.length == pairs && rewards.length == pairs && start.length == pairs + 1,
                "each pair needs a state, an action and a reward, and the row starts need one entry more");
        require(start[0] == 0 && start[pairs] == next.length && next.length == probabilities.length, STARTS_RULE);
        IndexedBuilder<Integer, Integer> builder = builder(Math.max(count(states), count(next)), count(actions));
        ParallelBuild.feed(new SparseFeed(states, actions, rewards, start, next, probabilities), builder);
        return builder.build(Exits.DECLARED);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record SparseFeed(int[] states, int[] actions, double[] rewards, int[] start, int[] next, double[] probabilities)
            implements PairFeed {
        @Override
        public int pairs() {
            return states.length;
        }

        @Override
        public long work() {
            return (long) states.length + next.length;
        }

        @Override
        public long outcomesBefore(int pair) {
            return start[pair];
        }

        @Override
        public void feed(int from, int to, IndexedBuilder<?, ?> builder) {
            for (int pair = from; pair < to; pair++) {
                int first = start[pair];
                int end = start[pair + 1];
                require(first >= 0 && first <= end && end <= next.length, STARTS_RULE);
                builder.choice(
                        states[pair],
                        actions[pair],
                        rewards[pair],
                        next,
                        probabilities,
                        first,
                        end,
                        TransitionSink.EXACT);
            }
        }
    }

    private static int count(int[] numbers) {
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            List<Integer> counts =
                    pool.map(numbers.length, numbers.length / 8, (from, to) -> Vectors.count(numbers, from, to));
            require(Collections.min(counts) >= 0, "states and actions are numbered from 0");
            return Collections.max(counts);
        }
    }

    private static IndexedBuilder<Integer, Integer> builder(int states, int actions) {
        return new IndexedBuilder<>(IndexedList.numbers(states), IndexedList.numbers(actions), new Faults());
    }
}
