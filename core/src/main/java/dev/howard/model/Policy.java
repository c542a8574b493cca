package dev.howard.model;

import dev.howard.store.SumRule;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A stationary policy, deterministic or stochastic. It is asked about each state that is not terminal, and checked
 * against the model when it is used. A model that is not stored asks it from several threads, and again and again.
 * Those made here are serializable if their parts are.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface Policy<S, A> {
    /** The probability of each action that may be taken in a state. They sum to 1, within 1e-6. */
    Map<A, Double> probabilities(S state, List<A> available);

    /** Takes the action that a function gives. */
    static <S, A> Policy<S, A> of(Function<? super S, ? extends A> action) {
        return (Policy<S, A> & Serializable) (state, available) -> Map.of(action.apply(state), 1.0);
    }

    /** Takes the action that a table gives. */
    static <S, A> Policy<S, A> of(Map<S, A> actions) {
        Map<S, A> table = Map.copyOf(actions);
        return (Policy<S, A> & Serializable) (state, available) -> {
            A action = table.get(state);
            return action == null ? Map.of() : Map.of(action, 1.0);
        };
    }

    /** Takes the same action everywhere. */
    static <S, A> Policy<S, A> always(A action) {
        Map<A, Double> certain = Map.of(action, 1.0);
        return (Policy<S, A> & Serializable) (state, available) -> certain;
    }

    /** Takes each of a state's actions with the same probability. */
    static <S, A> Policy<S, A> uniform() {
        return (Policy<S, A> & Serializable) (state, available) -> {
            Map<A, Double> shares = new LinkedHashMap<>();
            available.forEach(action -> shares.put(action, 1.0 / available.size()));
            return shares;
        };
    }

    /**
     * Checks what a policy says of a state.
     *
     * @throws ModelException unless the probabilities are from 0 to 1, and sum to 1 within 1e-6
     */
    static void check(Object state, Map<?, Double> probabilities) {
        double sum = 0;
        for (Map.Entry<?, Double> share : probabilities.entrySet()) {
            if (!(share.getValue() >= 0)) {
                throw new ModelException("the policy gives action '" + share.getKey() + "' of state '" + state
                        + "' the probability " + share.getValue() + "; it must be from 0 to 1");
            }
            sum += share.getValue();
        }
        if (!(Math.abs(sum - 1) <= SumRule.TOLERANCE)) {
            throw new ModelException(
                    "the policy's probabilities for state '" + state + "' sum to " + sum + "; make them sum to 1");
        }
    }
}
