package dev.howard.certify;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;

/**
 * Backups that err to one side only. Rewards and values are first moved that way by more than any rounding can bring them
 * back, so a backup of a bound is a bound.
 */
public final class Outward {
    /** A value other than 0 is moved by at least this, so that it cannot underflow to the wrong side. */
    private static final double TINY = 1e-280;

    /** With the rewards moved. Its backups are to be given {@link #moved} values. */
    public final Problem problem;

    private final int direction;
    private final double rounding;
    private final double[] moved;

    private Outward(Problem exact, int direction) {
        Choices choices = exact.choices();
        this.direction = direction;
        rounding = 4 * choices.rounding;
        moved = new double[choices.states];
        double[] reward = new double[choices.pairs()];
        for (int pair = 0; pair < reward.length; pair++) {
            double error = rounding * Math.abs(choices.reward[pair]) + choices.rewardError(pair);
            reward[pair] = choices.reward[pair] + direction * error;
        }
        problem = exact.with(choices.withRewards(reward, null));
    }

    public static Outward up(Problem problem) {
        return new Outward(problem, 1);
    }

    public static Outward down(Problem problem) {
        return new Outward(problem, -1);
    }

    /** The result is good until the next call. */
    public double[] moved(double[] values) {
        for (int state = 0; state < moved.length; state++) {
            double size = Math.abs(values[state]);
            boolean exact = size == 0 || size == Double.POSITIVE_INFINITY;
            moved[state] = exact ? values[state] : values[state] + direction * (rounding * size + TINY);
        }
        return moved;
    }
}
