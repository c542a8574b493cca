package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.CompensatedSum;
import dev.howard.sparse.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * By state, a pair to choose, a value, and bounds on both the optimal value and what the policy earns. Whoever holds an
 * answer owns its arrays.
 */
public final class BoundedValues implements Serializable {
    private static final long serialVersionUID = 1L;

    public final int[] policy;
    public final double[] value;
    public final double[] lower;
    public final double[] upper;

    /**
     * What the proof was made with, where that is not the bounds themselves: values that a backup does not move outwards.
     * The bounds are these, or their backup, rounded.
     */
    public transient @Nullable ExactSums witness;

    /** Relative values that bound the gain of each end component; null for zeros. */
    public transient @Nullable ExactSums potential;

    /** The pairs of the cycles whose gains and losses cancel; null if there are none. */
    public transient boolean @Nullable [] cancelling;

    /** With soft choices, the probability of each pair; {@link #policy} then has the likeliest. Otherwise null. */
    public transient double @Nullable [] share;

    public BoundedValues(int[] policy, double[] value, double[] lower, double[] upper) {
        this.policy = policy;
        this.value = value;
        this.lower = lower;
        this.upper = upper;
    }

    /** Exactly 0 everywhere, and no choice made. */
    public static BoundedValues zero(int states) {
        return zero(Vectors.filled(states, Choices.NONE));
    }

    /** Exactly 0 everywhere, with this policy: the same array. */
    public static BoundedValues zero(int[] policy) {
        return new BoundedValues(
                policy, new double[policy.length], new double[policy.length], new double[policy.length]);
    }

    /** Values of which nothing is proven, but that terminal states are worth 0. */
    public static BoundedValues unproven(Choices choices, int[] policy, double[] values) {
        return unproven(choices::isTerminal, policy, values);
    }

    static BoundedValues unproven(IntPredicate terminal, int[] policy, double[] values) {
        BoundedValues answer = zero(policy.clone());
        for (int state = 0; state < values.length; state++) {
            if (!terminal.test(state)) {
                answer.value[state] = Double.isNaN(values[state]) ? 0 : values[state];
                answer.lower[state] = Double.NEGATIVE_INFINITY;
                answer.upper[state] = Double.POSITIVE_INFINITY;
            }
        }
        return answer;
    }

    /** The states of several answers, one after the other, with no choice made. */
    public static BoundedValues join(List<BoundedValues> parts) {
        BoundedValues all = zero(parts.stream().mapToInt(BoundedValues::states).reduce(0, Math::addExact));
        int next = 0;
        for (BoundedValues part : parts) {
            for (int state = 0; state < part.states(); state++) {
                all.copy(next++, part, state);
            }
        }
        return all;
    }

    public int states() {
        return value.length;
    }

    /** The {@link #witness} of a state. */
    public double[] witness(Side side, int state) {
        return witness != null ? witness.at(side, state) : bound(side, state);
    }

    /** The bound of a state, as its own witness. */
    public double[] bound(Side side, int state) {
        return new double[] {side == Side.UPPER ? upper[state] : lower[state]};
    }

    /** The {@link #potential} of a state. */
    public double[] potential(Side side, int state) {
        return (potential != null ? potential : ExactSums.ZERO).at(side, state);
    }

    /** These upper bounds, with another policy and the lower bounds of its evaluation. */
    public BoundedValues earning(int[] otherPolicy, BoundedValues earned) {
        BoundedValues both = new BoundedValues(otherPolicy, new double[value.length], earned.lower, upper);
        Arrays.setAll(both.value, state -> Math.min(upper[state], Math.max(value[state], earned.lower[state])));
        both.witness = (side, state) -> (side == Side.UPPER ? this : earned).witness(side, state);
        both.potential = (side, state) -> (side == Side.UPPER ? this : earned).potential(side, state);
        both.cancelling = cancelling;
        return both;
    }

    /** A copy of the values and the bounds, with a policy, and with nothing that they were proven with. */
    public BoundedValues copyWith(int[] otherPolicy) {
        return new BoundedValues(otherPolicy, value.clone(), lower.clone(), upper.clone());
    }

    /** Gives a set of states a value that has no error. */
    public void setExactly(boolean[] states, double exact) {
        for (int state = 0; state < states.length; state++) {
            if (states[state]) {
                value[state] = lower[state] = upper[state] = exact;
            }
        }
    }

    /** Sets the bounds, rounded outwards, and the value in their middle. */
    public void setWithin(int state, double middle, double radius) {
        double safe = radius + 4 * Choices.ROUNDOFF * (radius + Math.abs(middle));
        value[state] = middle;
        lower[state] = middle - safe;
        upper[state] = middle + safe;
    }

    /** Takes the numbers of a state from another answer. */
    public void copy(int state, BoundedValues other, int otherState) {
        value[state] = other.value[otherState];
        lower[state] = other.lower[otherState];
        upper[state] = other.upper[otherState];
    }

    /** Narrows all numbers to a range that no backup leaves, such as that of probabilities. */
    public void clamp(double least, double most) {
        for (int state = 0; state < value.length; state++) {
            value[state] = value[state] < least ? least : value[state] > most ? most : value[state];
            lower[state] = lower[state] < least ? least : lower[state];
            upper[state] = upper[state] > most ? most : upper[state];
        }
        ExactSums free = witness;
        witness = free == null
                ? null
                : (side, state) -> {
                    double[] terms = free.at(side, state);
                    double limit = side == Side.UPPER ? most : least;
                    CompensatedSum beyond = new CompensatedSum();
                    beyond.add(-limit);
                    Arrays.stream(terms).forEach(beyond::add);
                    return side.sign() * beyond.value() < 0 ? terms : new double[] {limit};
                };
    }

    /** The same for gains and the range of the rewards, which takes no relative values to prove. */
    public void clampGains(double least, double most) {
        ExactSums relative = potential;
        clamp(least, most);
        potential = relative == null
                ? null
                : (side, state) -> ((side == Side.UPPER ? upper[state] == most : lower[state] == least)
                                ? ExactSums.ZERO
                                : relative)
                        .at(side, state);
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
