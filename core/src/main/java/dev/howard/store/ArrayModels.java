package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Models from plain arrays. */
public final class ArrayModels {
    private ArrayModels() {}

    public static Mdp<Integer, Integer> dense(double[][][] probabilities, double[][] rewards) {
        int states = probabilities.length;
        require(rewards.length == states, "the probabilities and the rewards differ in their number of states");
        int actions = Arrays.stream(rewards).mapToInt(row -> row.length).max().orElse(0);
        IndexedBuilder<Integer, Integer> builder = builder(states, actions);
        int[] all = IntStream.range(0, states).toArray();
        for (int state = 0; state < states; state++) {
            require(
                    probabilities[state].length == rewards[state].length,
                    "state " + state + " needs one row of probabilities for each reward");
            for (int action = 0; action < rewards[state].length; action++) {
                builder.choice(state, action);
                double[] row = probabilities[state][action];
                if (row.length != states) {
                    builder.reject("there are " + row.length + " probabilities for " + states + " states");
                } else if (builder.reward(rewards[state][action])) {
                    builder.outcomes(all, row, 0, states, TransitionSink.EXACT);
                }
            }
        }
        return builder.build(Exits.DECLARED.inferring());
    }

    public static Mdp<Integer, Integer> pairs(
            int[] states, int[] actions, double[] rewards, int[] start, int[] next, double[] probabilities) {
        int pairs = states.length;
        require(
                actions.length == pairs && rewards.length == pairs && start.length == pairs + 1,
                "each pair needs a state, an action and a reward, and the row starts need one entry more");
        require(
                start[0] == 0
                        && IntStream.range(0, pairs).allMatch(pair -> start[pair] <= start[pair + 1])
                        && start[pairs] == next.length
                        && next.length == probabilities.length,
                "the row starts must ascend from 0 to the number of next states, and of probabilities");
        IndexedBuilder<Integer, Integer> builder = builder(Math.max(count(states), count(next)), count(actions));
        builder.expect(pairs, next.length);
        for (int pair = 0; pair < pairs; pair++) {
            builder.choice(states[pair], actions[pair]);
            if (builder.reward(rewards[pair])) {
                builder.outcomes(next, probabilities, start[pair], start[pair + 1], TransitionSink.EXACT);
            }
        }
        return builder.build(Exits.DECLARED);
    }

    private static int count(int[] numbers) {
        int count = 0;
        for (int number : numbers) {
            require(number >= 0 && number < Integer.MAX_VALUE, "states and actions are numbered from 0");
            count = Math.max(count, number + 1);
        }
        return count;
    }

    private static IndexedBuilder<Integer, Integer> builder(int states, int actions) {
        return new IndexedBuilder<>(IndexedList.numbers(states), IndexedList.numbers(actions), new Faults());
    }
}
