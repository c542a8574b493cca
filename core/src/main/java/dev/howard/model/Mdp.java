package dev.howard.model;

import dev.howard.kernel.Choices;
import dev.howard.kernel.Rows;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A finite Markov decision process: immutable, valid, and safe to solve from many threads at once.
 *
 * @param <S> the type of its states
 * @param <A> the type of its actions
 */
public final class Mdp<S, A> {
    private final List<S> states;
    private final List<A> actions;
    private final int[] actionOfPair;
    private final Choices choices;
    private final @Nullable Rows endings;
    private final Map<String, BitSet> labels;

    Mdp(
            List<S> states,
            List<A> actions,
            int[] actionOfPair,
            Choices choices,
            @Nullable Rows endings,
            Map<String, BitSet> labels) {
        this.states = states;
        this.actions = actions;
        this.actionOfPair = actionOfPair;
        this.choices = choices;
        this.endings = endings;
        this.labels = labels;
    }

    /** The states, in the order of their numbers. */
    public List<S> states() {
        return states;
    }

    /**
     * The number of a state.
     *
     * @throws ModelException if the model has no such state
     */
    public int indexOf(S state) {
        int index = states.indexOf(state);
        if (index < 0) {
            throw new ModelException("the model has no state '" + state + "'");
        }
        return index;
    }

    /** The actions of a state: none if it is terminal. */
    public List<A> actions(S state) {
        int index = indexOf(state);
        return IntStream.range(choices.firstPair[index], choices.firstPair[index + 1])
                .mapToObj(this::actionOfPair)
                .toList();
    }

    /**
     * The numbers of the states that carry a label or, failing that, of the one state that is written so.
     *
     * @throws ModelException if there is neither
     */
    public BitSet select(String labelOrState) {
        BitSet labelled = labels.get(labelOrState);
        if (labelled != null) {
            return (BitSet) labelled.clone();
        }
        BitSet one = new BitSet();
        one.set(IntStream.range(0, states.size())
                .filter(index -> states.get(index).toString().equals(labelOrState))
                .findFirst()
                .orElseThrow(() -> new ModelException("the model has no label or state '" + labelOrState + "'")));
        return one;
    }

    /** For howard's own packages: the model in numbers. */
    @SuppressWarnings("exports")
    public Choices choices() {
        return choices;
    }

    /** For howard's own packages: where the exits lead, a row for each pair; null if no transition is terminal. */
    @SuppressWarnings("exports")
    public @Nullable Rows endings() {
        return endings;
    }

    /** For howard's own packages: the action of a state-action pair. */
    public A actionOfPair(int pair) {
        return actions.get(actionOfPair[pair]);
    }

    /**
     * For howard's own packages: the pair of an action in the state with a number.
     *
     * @throws ModelException if the state has no such action
     */
    public int pairOf(int state, A action) {
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (actionOfPair(pair).equals(action)) {
                return pair;
            }
        }
        S label = states.get(state);
        throw new ModelException("state '" + label + "' has no action '" + action + "'; it has " + actions(label));
    }
}
