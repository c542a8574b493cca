package dev.howard.certify;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * By state, a pair to choose, a value, and bounds on both the optimal value and what the policy earns. Whoever holds an
 * answer owns its arrays.
 */
public final class Answer implements Serializable {
    private static final long serialVersionUID = 1L;

    public final int[] policy;
    public final double[] value;
    public final double[] lower;
    public final double[] upper;

    public Answer(int[] policy, double[] value, double[] lower, double[] upper) {
        this.policy = policy;
        this.value = value;
        this.lower = lower;
        this.upper = upper;
    }

    /** Exactly 0 everywhere, and no choice made. */
    public static Answer zero(int states) {
        return new Answer(
                Vectors.filled(states, Choices.NONE), new double[states], new double[states], new double[states]);
    }

    /** Values of which nothing is proven, but that terminal states are worth 0. */
    public static Answer unproven(Choices choices, int[] policy, double[] values) {
        return unproven(choices::isTerminal, policy, values);
    }

    static Answer unproven(IntPredicate terminal, int[] policy, double[] values) {
        Answer answer =
                new Answer(policy.clone(), values.clone(), new double[values.length], new double[values.length]);
        for (int state = 0; state < values.length; state++) {
            if (Double.isNaN(values[state]) || terminal.test(state)) {
                answer.value[state] = 0;
            }
            if (!terminal.test(state)) {
                answer.lower[state] = Double.NEGATIVE_INFINITY;
                answer.upper[state] = Double.POSITIVE_INFINITY;
            }
        }
        return answer;
    }

    /** The states of several answers, one after the other, with no choice made. */
    public static Answer join(List<Answer> parts) {
        Answer all = zero(parts.stream().mapToInt(Answer::states).reduce(0, Math::addExact));
        int next = 0;
        for (Answer part : parts) {
            for (int state = 0; state < part.states(); state++) {
                all.copy(next++, part, state);
            }
        }
        return all;
    }

    public int states() {
        return value.length;
    }

    public void setExactly(int state, double exact) {
        value[state] = lower[state] = upper[state] = exact;
    }

    /** Sets the bounds, rounded outwards, and the value in their middle. */
    public void setWithin(int state, double middle, double radius) {
        double safe = radius + 4 * Choices.ROUNDOFF * (radius + Math.abs(middle));
        value[state] = middle;
        lower[state] = middle - safe;
        upper[state] = middle + safe;
    }

    /** Takes the numbers of a state from another answer. */
    public void copy(int state, Answer other, int otherState) {
        value[state] = other.value[otherState];
        lower[state] = other.lower[otherState];
        upper[state] = other.upper[otherState];
    }

    /** Narrows the numbers of a state to a range that its value is known to lie in. */
    public void clamp(int state, double least, double most) {
        value[state] = Math.max(least, Math.min(most, value[state]));
        lower[state] = Math.max(least, lower[state]);
        upper[state] = Math.min(most, upper[state]);
    }

    /** The distance from a value to the farther of its bounds. */
    public double radius(int state) {
        double above = upper[state] - value[state];
        double below = value[state] - lower[state];
        return lower[state] == upper[state] ? 0 : above > below ? above : below;
    }

    /** The largest {@link #radius}. */
    public double bound() {
        double bound = 0;
        for (int state = 0; state < value.length; state++) {
            bound = radius(state) <= bound ? bound : radius(state);
        }
        return bound;
    }
}
