package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The state-action pairs of a model under construction, as parallel arrays. */
final class PairsBuilder {
    /** Its own pairs are those from {@code first} up to {@code count}. */
    int first;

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

    /** So many pairs, for {@linkplain #from parts} to fill. */
    static PairsBuilder sized(int count, WorkerPool pool) {
        PairsBuilder pairs = new PairsBuilder();
        pairs.count = count;
        pool.run(4, array -> {
            switch (array) {
                case 0 -> pairs.reward = new double[count];
                case 1 -> pairs.state = new int[count];
                case 2 -> pairs.action = new int[count];
                default -> pairs.row = new int[count];
            }
        });
        return pairs;
    }

    /** A builder that writes to these arrays, from one pair on. No reward of its pairs may need {@link #qualifyLast}. */
    PairsBuilder from(int first) {
        PairsBuilder part = new PairsBuilder();
        part.first = part.count = first;
        part.state = state;
        part.action = action;
        part.row = row;
        part.reward = reward;
        return part;
    }

    /** Gives the rows of a part their final numbers, and marks the room of removed choices to be dropped. */
    void finishPart(int to, int[] numberOfRow) {
        for (int pair = first; pair < count; pair++) {
            row[pair] = numberOfRow[row[pair]];
        }
        Arrays.fill(state, count, to, -1);
    }

    void add(int ofState, int ofAction, int ofRow, double ofReward) {
        if (count == state.length) {
            grow();
        }
        state[count] = ofState;
        action[count] = ofAction;
        row[count] = ofRow;
        reward[count] = ofReward;
        if (plain != null) {
            plain[count] = ofReward;
        }
        count++;
    }

    /** Notes how exact the last reward is, which is what {@code terms} has summed to. */
    void qualifyLast(ExpectedReward terms) {
        if (terms.error() != 0) {
            error = error == null ? new double[state.length] : error;
            error[count - 1] = terms.error();
        }
        if (plain != null || terms.plain() != reward[count - 1]) {
            plain = plain == null ? reward.clone() : plain;
            plain[count - 1] = terms.plain();
        }
    }

    private void grow() {
        int length = grown(count, expected);
        state = Arrays.copyOf(state, length);
        action = Arrays.copyOf(action, length);
        row = Arrays.copyOf(row, length);
        reward = Arrays.copyOf(reward, length);
        error = error == null ? null : Arrays.copyOf(error, length);
        plain = plain == null ? null : Arrays.copyOf(plain, length);
    }

    /** Drops the pairs of state -1, sorts the rest stably by state, and returns where each state's pairs start. It ends the building. */
    int[] sort(int states, WorkerPool pool) {
        int[] first = new int[states + 1];
        if (count == state.length
                && !pool.map(count, count / 4, (from, to) -> markStarts(first, from, to))
                        .contains(false)) {
            Arrays.fill(first, count == 0 ? 0 : state[count - 1] + 1, states + 1, count);
            return first;
        }
        return sortAnyOrder(states, pool);
    }

    /** Writes where the states of some pairs start, unless they are out of order or to be dropped. */
    private boolean markStarts(int[] first, int from, int to) {
        int last = from == 0 ? 0 : state[from - 1];
        for (int pair = from; pair < to; pair++) {
            if (state[pair] != last) {
                if (state[pair] < last || last < 0) {
                    return false;
                }
                while (last < state[pair]) {
                    first[++last] = pair;
                }
            }
        }
        return true;
    }

    private int[] sortAnyOrder(int states, WorkerPool pool) {
        int[] first = new int[states + 1];
        for (int pair = 0; pair < count; pair++) {
            first[state[pair] + 1]++;
        }
        first[0] = 0;
        for (int index = 0; index < states; index++) {
            first[index + 1] += first[index];
        }
        int[] order = new int[first[states]];
        int[] free = first.clone();
        for (int pair = 0; pair < count; pair++) {
            if (state[pair] >= 0) {
                order[free[state[pair]]++] = pair;
            }
        }
        keep(order, pool);
        return first;
    }

    private void keep(int[] order, WorkerPool pool) {
        count = order.length;
        pool.forEachItem(5, count, array -> {
            switch (array) {
                case 0 -> reward = Vectors.gather(reward, order);
                case 1 -> action = Vectors.gather(action, order);
                case 2 -> row = Vectors.gather(row, order);
                case 3 -> error = error == null ? null : Vectors.gather(error, order);
                default -> plain = plain == null ? null : Vectors.gather(plain, order);
            }
        });
    }
}
