package dev.howard.kernel;

import java.util.Arrays;

/** Collects a process that is derived from another, state by state and pair by pair. */
public final class ChoicesBuilder {
    /** Takes the transitions of the open pair. */
    public final RowsBuilder rows;

    private final int[] firstPair;
    private final double[] reward;
    private final double[] rewardError;
    private int states;
    private int pairs;
    private boolean hasErrors;

    /** {@code pairs} is a ceiling, and {@code entries} a hint. */
    public ChoicesBuilder(int states, int pairs, long entries) {
        rows = new RowsBuilder(pairs, (int) Math.min(entries, RowsBuilder.MAX_ENTRIES));
        firstPair = new int[states + 1];
        reward = new double[pairs];
        rewardError = new double[pairs];
    }

    /** Closes the open pair, and returns its number. */
    public int finishPair(double expectedReward, double error) {
        rows.finish();
        reward[pairs] = expectedReward;
        rewardError[pairs] = error;
        hasErrors |= error != 0;
        return pairs++;
    }

    public void finishState() {
        firstPair[++states] = pairs;
    }

    /** See {@link Choices#rounding}. */
    public Choices build(double rounding) {
        double[] errors = hasErrors ? Arrays.copyOf(rewardError, pairs) : null;
        double[] rewards = pairs == reward.length ? reward : Arrays.copyOf(reward, pairs);
        return new Choices(firstPair, Vectors.identity(pairs), rewards, errors, rows.build(), rounding);
    }
}
