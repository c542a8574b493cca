package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import java.io.Serializable;
import java.util.function.IntPredicate;

/**
 * MacQueen's bounds (1966; Puterman, Markov Decision Processes, section 6.6.3), for a discount {@code g} below 1. If one
 * backup, from {@code v} to {@code q}, changes every value by between {@code a} and {@code b}, the next changes it by between
 * {@code g a} and {@code g b}, and so on. So the optimum, and the value of the policy, lie between
 * {@code q + a g / (1 - g)} and {@code q + b g / (1 - g)}.
 *
 * @param shift what to add to {@code q} to get the middle of the bounds
 * @param radius the distance from there to either bound, the same in every state
 */
public record UniformBounds(double shift, double radius) implements Serializable {
    /** Nothing is proven. */
    public static final UniformBounds NONE = new UniformBounds(0, Double.POSITIVE_INFINITY);

    public static UniformBounds of(Discounted kind, Residual residual) {
        if (!residual.isFinite()) {
            return NONE;
        }
        Range change = residual.proven();
        double steps = kind.discount() / kind.leak();
        double radius = steps * change.radius() + residual.forgone() + residual.noise();
        double size = steps * change.size() + residual.backup().size();
        return new UniformBounds(steps * change.middle(), radius + 16 * Choices.ROUNDOFF * size);
    }

    /**
     * The {@linkplain BoundedValues#witness witness} of these bounds: {@code v + a / (1 - g)} and {@code v + b / (1 - g)}, for the
     * values that the residual was measured on.
     */
    public static ExactSums witness(Discounted kind, Residual residual, double[] values) {
        Range change = residual.proven();
        return (side, state) -> {
            double sum = (side == Side.UPPER ? change.high() : change.low()) / kind.leak();
            return new double[] {values[state], sum + side.sign() * 4 * Choices.ROUNDOFF * Math.abs(sum)};
        };
    }

    /** The answer, from the policy and the action values that the residual was measured on. */
    public BoundedValues answer(IntPredicate terminal, int[] policy, double[] backup) {
        if (!Double.isFinite(radius)) {
            return BoundedValues.unproven(terminal, policy, backup);
        }
        BoundedValues answer = BoundedValues.zero(policy.clone());
        for (int state = 0; state < policy.length; state++) {
            if (!terminal.test(state)) {
                answer.setWithin(state, backup[state] + shift, radius);
            }
        }
        return answer;
    }
}
