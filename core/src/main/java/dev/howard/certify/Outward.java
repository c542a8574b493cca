package dev.howard.certify;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;

/**
 * Backups that err to one side only. Rewards and values are first moved that way by more than any rounding can bring them
 * back, so a backup of a bound is a bound.
 */
public final class Outward {
    /** A number other than 0 is moved as if it had at least this size, so that it cannot underflow to the wrong side. */
    private static final double TINY = 1e-275;

    /** With the rewards moved. Its backups are to be given {@link #moved} values. */
    public final Problem problem;

    private final double share;
    private final double[] moved;

    private Outward(Problem exact, int direction) {
        Choices choices = exact.choices();
        share = direction * rounding(choices);
        moved = new double[choices.states];
        double[] reward = new double[choices.pairs()];
        for (int pair = 0; pair < reward.length; pair++) {
            reward[pair] = moved(choices.reward[pair], share) + direction * choices.rewardError(pair);
        }
        problem = exact.with(choices.withRewards(reward, null));
    }

    /** The share of its size by which a number must be moved. */
    public static double rounding(Choices choices) {
        return 4 * choices.rounding;
    }

    /** A number moved by a share of its size: up if the share is positive, and otherwise down. */
    public static double moved(double number, double share) {
        double size = Math.abs(number);
        return size == 0 || size == Double.POSITIVE_INFINITY ? number : number + share * (size + TINY);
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
            moved[state] = moved(values[state], share);
        }
        return moved;
    }
}
