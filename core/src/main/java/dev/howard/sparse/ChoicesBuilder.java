package dev.howard.sparse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects a process that is derived from another, state by state and pair by pair. It checks that each row still sums to 1,
 * since probability that a reduction loses would pass for an ending, and give a wrong answer with a proof.
 */
public final class ChoicesBuilder {
    /** The most by which a row may miss 1, in multiples of {@link Choices#rounding}. */
    private static final double MOST_ROUNDINGS = 32;
    /** Takes the transitions of the open pair. */
    public final RowsBuilder rows;

    private final int[] firstPair;
    private final double[] reward;
    private double @Nullable [] rewardError;
    private int states;
    private int pairs;

    private double worstMiss;

    /** {@code states} and {@code pairs} are ceilings, and {@code entries} a hint. */
    public ChoicesBuilder(int states, int pairs, long entries) {
        rows = new RowsBuilder(pairs, (int) Math.min(entries, RowsBuilder.MAX_ENTRIES));
        firstPair = new int[states + 1];
        reward = new double[pairs];
    }

    /** Closes the open pair, and returns its number. */
    public int finishPair(double expectedReward, double error) {
        worstMiss = Math.max(worstMiss, Math.abs(rows.sum() - 1));
        rows.finish();
        reward[pairs] = expectedReward;
        if (error != 0) {
            rewardError = rewardError == null ? new double[reward.length] : rewardError;
            rewardError[pairs] = error;
        }
        return pairs++;
    }

    public void finishState() {
        firstPair[++states] = pairs;
    }

    /** The states of several builders, one after the other. */
    public static Choices join(List<ChoicesBuilder> parts, double rounding) {
        if (parts.size() == 1) {
            return parts.getFirst().build(rounding);
        }
        ChoicesBuilder all = new ChoicesBuilder(
                parts.stream().mapToInt(part -> part.states).sum(),
                parts.stream().mapToInt(part -> part.pairs).sum(),
                parts.stream().mapToLong(part -> part.rows.size).sum());
        parts.forEach(all::append);
        return all.build(rounding);
    }

    private void append(ChoicesBuilder part) {
        rows.append(part.rows);
        worstMiss = Math.max(worstMiss, part.worstMiss);
        System.arraycopy(part.reward, 0, reward, pairs, part.pairs);
        if (part.rewardError != null) {
            rewardError = rewardError == null ? new double[reward.length] : rewardError;
            System.arraycopy(part.rewardError, 0, rewardError, pairs, part.pairs);
        }
        for (int state = 1; state <= part.states; state++) {
            firstPair[++states] = pairs + part.firstPair[state];
        }
        pairs += part.pairs;
    }

    /** See {@link Choices#rounding}. */
    public Choices build(double rounding) {
        if (worstMiss > MOST_ROUNDINGS * rounding) {
            throw new IllegalStateException("a derived process has a row whose sum misses 1 by " + worstMiss);
        }
        double[] errors = rewardError == null ? null : Arrays.copyOf(rewardError, pairs);
        double[] rewards = pairs == reward.length ? reward : Arrays.copyOf(reward, pairs);
        int[] first = states + 1 == firstPair.length ? firstPair : Arrays.copyOf(firstPair, states + 1);
        return new Choices(first, Vectors.identity(pairs), rewards, errors, rows.build(), rounding);
    }
}
