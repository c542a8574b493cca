package dev.howard.model;

/**
 * Says what can be done in a state. It is called from several threads at once, and in a model too large to store again
 * and again, so it must not change shared data, and must say the same each time. States and actions must be immutable, with {@code equals} and {@code hashCode}: records, numbers,
 * strings and enums all do.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
@FunctionalInterface
public interface Dynamics<S, A> {
    /** Adds the actions of a state. A state that is given none is terminal. */
    void describe(S state, Actions<S, A> actions);

    /** The actions of one state. */
    interface Actions<S, A> {
        /** Adds an action. */
        Choice<S> add(A action);
    }

    /** An action in a state. Its probabilities must sum to 1; those of a repeated next state add up. */
    interface Choice<S> {
        /** Adds a reward that is earned whatever the outcome. Minus infinity removes the action. */
        Choice<S> reward(double reward);

        /** Adds an outcome. */
        default Choice<S> to(S next, double probability) {
            return to(next, probability, 0);
        }

        /** Adds an outcome with a reward of its own. */
        Choice<S> to(S next, double probability, double reward);

        /** Adds an outcome that ends the process after its reward. */
        Choice<S> end(double probability, double reward);

        /** Adds an outcome that enters a state, as far as targets are concerned, and ends the process there. */
        Choice<S> endIn(S next, double probability, double reward);
    }
}
