package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.function.IntToDoubleFunction;

/**
 * Backups that err to one side only. Rewards and values are first moved that way by more than any rounding can bring them
 * back, so a backup of a bound is a bound: {@code u >= v} gives {@code T u >= T v}, as in interval arithmetic.
 */
public final class OutwardRounding {
    /** A number other than 0 is moved as if it had at least this size, so that it cannot underflow to the wrong side. */
    private static final double LEAST_MOVED = 1e-275;

    /** A product of this size keeps its digits, and so the margin that its factor was moved by. */
    private static final double LEAST_SAFE_PRODUCT = 1e-290;

    /** With the rewards moved. Its backups are to be given {@linkplain #move moved} values. */
    public final SparseProblem problem;

    private final double share;

    /** The least weight that a backup gives a value; NaN until it is needed. */
    private double leastWeight = Double.NaN;

    /** Moves by a share of its own, which proves nothing unless it is the {@link #rounding} or more. */
    public OutwardRounding(SparseProblem exact, double share) {
        Choices choices = exact.choices();
        this.share = share;

        problem = exact.with(choices.withRewards(
                pair -> moved(choices.reward[pair], share) + Math.signum(share) * choices.rewardError(pair)));
    }

    /** The share of its size by which a number must be moved. */
    public static double rounding(Choices choices) {
        return 4 * choices.rounding;
    }

    /** A number moved by a share of its size: up if the share is positive, and otherwise down. */
    public static double moved(double number, double share) {
        double size = Math.abs(number);
        return size == 0 || size == Double.POSITIVE_INFINITY ? number : number + share * (size + LEAST_MOVED);
    }

    public static OutwardRounding up(SparseProblem problem) {
        return new OutwardRounding(problem, rounding(problem.choices()));
    }

    public static OutwardRounding down(SparseProblem problem) {
        return new OutwardRounding(problem, -rounding(problem.choices()));
    }

    /** Moves the backup of some {@linkplain #move moved} values on, by what may have underflowed. */
    public void coverUnderflow(double[] moved, double[] backup) {
        int state = 0;
        while (state < backup.length && Math.abs(backup[state]) >= LEAST_MOVED) {
            state++;
        }
        if (state < backup.length && mayUnderflow(moved)) {
            for (; state < backup.length; state++) {
                if (Math.abs(backup[state]) < LEAST_MOVED && mayUnderflow(moved, state)) {
                    backup[state] += Math.signum(share) * Double.MIN_NORMAL;
                }
            }
        }
    }

    private boolean mayUnderflow(double[] moved) {
        if (Double.isNaN(leastWeight)) {
            Rows rows = problem.choices().rows;
            leastWeight = problem.discount() * Vectors.smallest(rows.probability, rows.entries());
        }
        return problem.discount() > 0 && !(leastWeight * Vectors.smallest(moved, moved.length) >= LEAST_SAFE_PRODUCT);
    }

    private boolean mayUnderflow(double[] moved, int state) {
        Choices choices = problem.choices();
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                double size = Math.abs(moved[choices.rows.column[k]]);
                if (size > 0 && problem.discount() * choices.rows.probability[k] * size < LEAST_SAFE_PRODUCT) {
                    return true;
                }
            }
        }
        return false;
    }

    /** By pair, a bound on its action value, from bounds on the values. */
    public IntToDoubleFunction actionValues(double[] bounds) {
        double[] moved = bounds.clone();
        move(moved);
        return pair -> problem.q(pair, moved);
    }

    /** Moves some values outwards. */
    public void move(double[] values) {
        for (int state = 0; state < values.length; state++) {
            values[state] = moved(values[state], share);
        }
    }
}
