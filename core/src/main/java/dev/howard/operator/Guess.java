package dev.howard.operator;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where an iteration stands. The loop starts from it and moves it on, in place.
 *
 * @param policy by state, its pair, or {@link Choices#NONE} while it has made no choice
 * @param order the states in the order in which asynchronous updates take them; null for the order of their numbers
 * @param informed whether the policy or the values hold knowledge that a heuristic must not throw away
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Guess(int[] policy, double[] values, int @Nullable [] order, boolean informed) {

    /** A policy and values that are worth starting from. */
    public Guess(int[] policy, double[] values) {
        this(policy, values, null, true);
    }

    public static Guess blank(int states) {
        return new Guess(Vectors.filled(states, Choices.NONE), new double[states], null, false);
    }

    /** Whether each state of a process that has pairs has chosen one. */
    boolean isComplete(Choices choices) {
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] == Choices.NONE && !choices.isTerminal(state)) {
                return false;
            }
        }
        return true;
    }

    /** A start from other values, with this policy: the same array. */
    public Guess withValues(double[] otherValues) {
        return new Guess(policy, otherValues, order, true);
    }

    /**
     * This guess for a problem whose states stand for some of these, or for groups of them.
     *
     * @param image by state, its number there, or {@link Choices#NONE}
     * @param newPolicy the policy there
     */
    public Guess mapped(int[] image, int[] newPolicy) {
        double[] newValues = new double[newPolicy.length];
        for (int state = 0; state < image.length && informed; state++) {
            if (image[state] != Choices.NONE) {
                newValues[image[state]] = values[state];
            }
        }
        int[] newOrder = order == null
                ? null
                : Arrays.stream(order)
                        .map(state -> image[state])
                        .filter(state -> state != Choices.NONE)
                        .toArray();
        return new Guess(newPolicy, newValues, newOrder, informed);
    }
}
