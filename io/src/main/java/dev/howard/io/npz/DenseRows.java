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

    /** From the row {@code first} on. There may be a reward for each entry, in an array of the same shape. */
    DenseRows(
            Binary probabilities,
            @Nullable Binary rewards,
            int first,
            int length,
            int interleaved,
            IndexedBuilder<?, ?> builder) {
        this.probabilities = probabilities.from((long) first * length);
        this.rewards = rewards;
        this.interleaved = interleaved;
        this.builder = builder;
        probability = new double[length * interleaved];
        next = new int[length];
        chance = new double[length];
        reward = new double[rewards == null ? 0 : probability.length];
    }

    /** Gives the builder a choice with the next row, and with a reward whatever its outcome. */
    void pass(int state, int action, double certain) throws IOException {
        if (row == 0) {
            probabilities.doubles(probability, probability.length);
            if (rewards != null) {
                rewards.doubles(reward, reward.length);
            }
        }
        if (rewards == null) {
            int count = Double.isFinite(certain) ? gatherOutcomes() : 0;
            builder.choice(state, action, certain, next, chance, 0, count, probabilities.places());
        } else {
            builder.choice(state, action);
            addWithRewards();
        }
        row = (row + 1) % interleaved;
    }

    private int gatherOutcomes() {
        int count = 0;
        for (int k = row, state = 0; k < probability.length; k += interleaved, state++) {
            if (probability[k] != 0) {
                next[count] = state;
                chance[count++] = probability[k];
            }
        }
        return count;
    }

    private void addWithRewards() {
        // An infinite reward removes the action, whatever its probabilities are.
        boolean kept = true;
        for (int k = row; kept && k < reward.length; k += interleaved) {
            kept = !Double.isInfinite(reward[k]) || !isMeant(k) || builder.reward(reward[k]);
        }
        for (int k = row, state = 0; kept && k < probability.length; k += interleaved, state++) {
            if (probability[k] != 0) {
                builder.outcome(state, probability[k], reward[k], probabilities.places());
            }
        }
    }

    /** Whether the infinite reward of an entry counts: it may happen, or all of the row has it. */
    private boolean isMeant(int entry) {
        return probability[entry] != 0
                || (entry == row
                        && IntStream.iterate(row, k -> k < reward.length, k -> k + interleaved)
                                .allMatch(k -> reward[k] == reward[entry]));
    }
}
