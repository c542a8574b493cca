package dev.howard.io.npz;

import dev.howard.io.base.Binary;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a dense array of probabilities, in turn. Several may be interleaved, as the actions are in (S, S, A). */
final class DenseRows {
    private final Binary probabilities;
    private final @Nullable Binary rewards;
    private final int interleaved;
    private final IndexedBuilder<?, ?> builder;
    private final double[] probability;
    private final double[] reward;

    // The entries of a row that are not 0, if they have no rewards of their own.
    private final int[] next;
    private final double[] chance;

    private int row;

    /** There may be a reward for each entry, in an array of the same shape. */
    DenseRows(
            Binary probabilities, @Nullable Binary rewards, int length, int interleaved, IndexedBuilder<?, ?> builder) {
        this.probabilities = probabilities;
        this.rewards = rewards;
        this.interleaved = interleaved;
        this.builder = builder;
        probability = new double[length * interleaved];
        next = new int[length];
        chance = new double[length];
        reward = new double[rewards == null ? 0 : probability.length];
    }

    /** Moves past a row, and gives it to the open choice if it is wanted. */
    void pass(boolean wanted) throws IOException {
        if (row == 0) {
            probabilities.doubles(probability, probability.length);
            if (rewards != null) {
                rewards.doubles(reward, reward.length);
            }
        }
        // An infinite reward removes the action, whatever its probabilities are.
        boolean kept = wanted;
        for (int k = row; kept && k < reward.length; k += interleaved) {
            kept = !Double.isInfinite(reward[k]) || !isMeant(k) || builder.reward(reward[k]);
        }
        if (kept) {
            addOutcomes();
        }
        row = (row + 1) % interleaved;
    }

    private void addOutcomes() {
        int type = probabilities.places();
        int count = 0;
        for (int k = row, state = 0; k < probability.length; k += interleaved, state++) {
            if (probability[k] != 0 && rewards != null) {
                builder.outcome(state, probability[k], reward[k], type);
            } else if (probability[k] != 0) {
                next[count] = state;
                chance[count++] = probability[k];
            }
        }
        builder.outcomes(next, chance, 0, count, type);
    }

    /** Whether the infinite reward of an entry counts: it may happen, or all of the row has it. */
    private boolean isMeant(int entry) {
        return probability[entry] != 0
                || (entry == row
                        && IntStream.iterate(row, k -> k < reward.length, k -> k + interleaved)
                                .allMatch(k -> reward[k] == reward[entry]));
    }
}
