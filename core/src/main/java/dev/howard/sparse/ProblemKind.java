package dev.howard.sparse;

import java.io.Serializable;
import java.math.BigDecimal;

/** Which optimality equation is to be solved. Every criterion is brought to one of these three. */
public sealed interface ProblemKind extends Serializable {

    /** The weight of the next step. */
    default double discount() {
        return 1;
    }

    /** 1 minus the discount, kept apart because the subtraction would lose its digits. */
    default double leak() {
        return 0;
    }

    /** {@code v = max(r + discount * P v)}, with a discount below 1. */
    record Discounted(double discount, double leak) implements ProblemKind {}

    /**
     * {@code v = max(r + P v)}, with {@code v = 0} in terminal states. Some policy ends the process from every state, and one
     * that does not loses without limit (Bertsekas and Tsitsiklis, 1991); or else a horizon ends it.
     */
    record ShortestPath() implements ProblemKind {}

    /** {@code gain + v = max(r + P v)}, in a process that cannot end. Only differences of values have a meaning. */
    record Average() implements ProblemKind {}

    /** The sum of rewards, with a discount up to 1. */
    static ProblemKind of(BigDecimal discount) {
        double leak = BigDecimal.ONE.subtract(discount).doubleValue();
        return leak > 0 ? new Discounted(discount.doubleValue(), leak) : new ShortestPath();
    }

    /** The same with a further chance of ending at each step, which may be 0. */
    default ProblemKind damped(double damping) {
        return damping == 0 ? this : new Discounted(discount() - damping, leak() + damping);
    }
}
