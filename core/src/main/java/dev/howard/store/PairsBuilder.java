package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The state-action pairs of a model under construction, as parallel arrays. */
final class PairsBuilder {
    int count;
    long expected;
    int[] state = new int[0];
    int[] action = new int[0];
    int[] row = new int[0];
    double[] reward = new double[0];

    /** See {@link dev.howard.sparse.Choices#rewardError}. */
    double @Nullable [] error;

    /** See {@link ExpectedReward#plain}; null while all equal the rewards. */
    double @Nullable [] plain;

    /**
     * A longer length. An expectation is believed only once a sixteenth of it has come true, and one that creeps up must
     * not have all copied at each step.
     */
    static int grown(int length, long expected) {
        require(length < RowsBuilder.MAX_ENTRIES, "a stored model holds at most " + RowsBuilder.MAX_ENTRIES + " rows");
        boolean believed = length < expected && length >= expected / 16;
        long wanted = believed ? Math.max(expected, length + length / 8L) : length + length / 2 + 16L;
        return (int) Math.min(RowsBuilder.MAX_ENTRIES, wanted);
    }

    /** The reward is what {@code terms} has summed to. */
    void add(int ofState, int ofAction, int ofRow, double ofReward, ExpectedReward terms) {
        if (count == state.length) {
            int length = grown(count, expected);
            state = Arrays.copyOf(state, length);
            action = Arrays.copyOf(action, length);
            row = Arrays.copyOf(row, length);
            reward = Arrays.copyOf(reward, length);
            error = error == null ? null : Arrays.copyOf(error, length);
            plain = plain == null ? null : Arrays.copyOf(plain, length);
        }
        state[count] = ofState;
        action[count] = ofAction;
        row[count] = ofRow;
        reward[count] = ofReward;
        if (terms.error() != 0) {
            error = error == null ? new double[state.length] : error;
            error[count] = terms.error();
        }
        if (plain != null || terms.plain() != ofReward) {
            plain = plain == null ? reward.clone() : plain;
            plain[count] = terms.plain();
        }
        count++;
    }

    /** Drops the pairs of state -1, sorts the rest stably by state, and returns where each state's pairs start. */
    int[] sort(int states) {
        int[] first = new int[states + 1];
        boolean sorted = true;
        for (int pair = 0; pair < count; pair++) {
            first[state[pair] + 1]++;
            sorted &= pair == 0 || state[pair - 1] <= state[pair];
        }
        boolean ready = sorted && first[0] == 0 && count == state.length;
        first[0] = 0;
        for (int index = 0; index < states; index++) {
            first[index + 1] += first[index];
        }
        if (!ready) {
            int[] order = new int[first[states]];
            int[] free = first.clone();
            for (int pair = 0; pair < count; pair++) {
                if (state[pair] >= 0) {
                    order[free[state[pair]]++] = pair;
                }
            }
            keep(order);
        }
        return first;
    }

    private void keep(int[] order) {
        count = order.length;
        state = Vectors.gather(state, order);
        action = Vectors.gather(action, order);
        row = Vectors.gather(row, order);
        reward = Vectors.gather(reward, order);
        error = error == null ? null : Vectors.gather(error, order);
        plain = plain == null ? null : Vectors.gather(plain, order);
    }
}
