package dev.howard.model;

import dev.howard.store.IndexedBuilder;
import dev.howard.store.Numbering;
import dev.howard.store.TransitionBuffer;
import dev.howard.store.TransitionSink;

/**
 * Builds one model from a table of transitions in any order. Repeated transitions add up, a probability of 0 is no
 * edge, and a reward of minus infinity removes the action. A next state without actions is refused as a likely slip,
 * unless it is declared {@link #terminal}, or only {@linkplain #addTerminal terminal transitions} enter it.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class MdpBuilder<S, A> {
    private final Numbering<S> states = new Numbering<>();
    private final Numbering<A> actions = new Numbering<>();
    private final TransitionBuffer transitions = new TransitionBuffer();
    private final IndexedBuilder<S, A> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
    private boolean built;

    MdpBuilder() {}

    /** Adds a transition. */
    public MdpBuilder<S, A> add(S state, A action, S next, double probability, double reward) {
        return add(state, action, next, probability, reward, /* terminal= */ false);
    }

    /** Adds a transition that ends the process after its reward. */
    public MdpBuilder<S, A> addTerminal(S state, A action, S next, double probability, double reward) {
        return add(state, action, next, probability, reward, /* terminal= */ true);
    }

    private MdpBuilder<S, A> add(S state, A action, S next, double probability, double reward, boolean terminal) {
        int from = number(state);
        int by = actions.add(action);
        transitions.add(from, by, number(next), probability, reward, terminal, TransitionSink.EXACT, 0);
        return this;
    }

    /** Declares that a state has no actions, and so is worth 0. */
    public MdpBuilder<S, A> terminal(S state) {
        builder.terminal(number(state));
        return this;
    }

    /** Adds a state to a named set, which an objective may take as its target. */
    public MdpBuilder<S, A> label(String name, S state) {
        int number = number(state);
        builder.label(name).set(number);
        return this;
    }

    /** Says that the rewards are costs: they are minimised, and it is plus infinity that removes an action. */
    public MdpBuilder<S, A> costs() {
        builder.costs(true);
        return this;
    }

    /**
     * Finishes the model. States are numbered in the order of their first transitions, and then the terminal ones.
     *
     * @throws ModelException if the model is not valid
     */
    public Mdp<S, A> build() {
        requireUnbuilt();
        built = true;
        builder.expect(transitions.choiceCount(), transitions.size());
        transitions.replay(builder);
        return builder.buildInOrderOfChoices(Exits.DECLARED);
    }

    private int number(S state) {
        requireUnbuilt();
        return states.add(state);
    }

    private void requireUnbuilt() {
        if (built) {
            throw new IllegalStateException("this builder has built its model; start another");
        }
    }
}
