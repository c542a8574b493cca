package dev.howard.kernel;

import org.jspecify.annotations.Nullable;

/**
 * A decision process in numbers. Each state owns a run of state-action pairs, and each pair has an expected reward and
 * a row, which it may share with other pairs. A state without pairs is terminal, and worth 0.
 *
 * <p>The numbers stand for exact ones, such as the decimals of a file, and say how far from those they may be. The
 * arrays are open for the sake of hot loops, and nobody writes to them.
 */
public final class Choices {
    /** In a policy, the pair of a state that has none. */
    public static final int NONE = -1;

    /** The relative error of one rounding. */
    public static final double ROUNDOFF = 0x1p-53;

    public final int states;

    /** State {@code s} owns the pairs from {@code firstPair[s]} up to {@code firstPair[s + 1]}. */
    public final int[] firstPair;

    /** By pair, the number of its row. */
    public final int[] row;

    /** By pair, the expected reward: finite. */
    public final double[] reward;

    public final Rows rows;

    /**
     * Bounds the relative error of each probability, exit and reward, and also that of a sum over any one row: so it
     * is at least {@link #ROUNDOFF} times the longest row.
     */
    public final double rounding;

    private final double @Nullable [] rewardError;

    /** {@code rewardError} is by pair, and null stands for zeros. */
    public Choices(
            int[] firstPair, int[] row, double[] reward, double @Nullable [] rewardError, Rows rows, double rounding) {
        this.states = firstPair.length - 1;
        this.firstPair = firstPair;
        this.row = row;
        this.reward = reward;
        this.rewardError = rewardError;
        this.rows = rows;
        this.rounding = rounding;
    }

    public int pairs() {
        return firstPair[states];
    }

    public boolean isTerminal(int state) {
        return firstPair[state] == firstPair[state + 1];
    }

    /** The absolute error of a reward beyond {@link #rounding}: what is lost where gains and losses nearly cancel. */
    public double rewardError(int pair) {
        return rewardError == null ? 0 : rewardError[pair];
    }

    public boolean hasRewardErrors() {
        return rewardError != null;
    }

    /** The same transitions with other rewards. */
    public Choices withRewards(double[] rewards, double @Nullable [] errors) {
        return new Choices(firstPair, row, rewards, errors, rows, rounding);
    }

    /** The same process with costs for rewards, and rewards for costs. */
    public Choices negated() {
        double[] negated = new double[pairs()];
        for (int pair = 0; pair < negated.length; pair++) {
            negated[pair] = -reward[pair];
        }
        return withRewards(negated, rewardError);
    }
}
