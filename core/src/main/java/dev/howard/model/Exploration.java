package dev.howard.model;

import dev.howard.store.IndexedMdp;
import dev.howard.store.Numbering;
import dev.howard.store.PairGenerator;
import dev.howard.store.PairStorage;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The states and the settings of a model in code, which {@link #build} completes with its dynamics. Exploring finds all
 * states that can be reached from given ones, on all cores. They are numbered breadth first, the same way each time,
 * however many threads there are.
 *
 * @param <S> the type of states
 */
public final class Exploration<S> {
    private final Map<String, Predicate<? super S>> labels = new LinkedHashMap<>();
    private int maxStates = Explorer.MAX_STATES;
    private boolean sequential;
    private boolean costs;

    /** The start states, or all states of a space. */
    private List<S> known = List.of();

    private boolean explores;

    Exploration() {}

    Exploration<S> from(Collection<? extends S> starts) {
        known = List.copyOf(starts);
        explores = true;
        return this;
    }

    Exploration<S> over(Space<S> space) {
        known = space.states;
        explores = false;
        return this;
    }

    /** Names the states that pass a test, so that an objective may take them as its target. */
    public Exploration<S> label(String name, Predicate<? super S> test) {
        labels.put(name, test);
        return this;
    }

    /** Sets how many states may be found before the model is refused as endless. */
    public Exploration<S> maxStates(int limit) {
        maxStates = limit;
        return this;
    }

    /** Calls the dynamics from one thread at a time, for those that are not safe to share. */
    public Exploration<S> sequential() {
        sequential = true;
        return this;
    }

    /** Says that the rewards are costs: they are minimised, and it is plus infinity that removes an action. */
    public Exploration<S> costs() {
        costs = true;
        return this;
    }

    /**
     * The model with these dynamics. Start states get the first numbers, and the label {@value Mdp#START}.
     *
     * @throws ModelException if the model is not valid, or has too many states
     */
    public <A> Mdp<S, A> build(Dynamics<S, A> dynamics) {
        Numbering<S> states = explores ? new Numbering<>() : new Numbering<>(known);
        PairStorage<A> storage = new PairStorage<>(new PairGenerator<>(dynamics, states, costs, sequential, maxStates));
        Map<String, BitSet> sets = new LinkedHashMap<>();
        if (explores) {
            BitSet first = new BitSet();
            known.forEach(start -> first.set(states.add(start)));
            sets.put(Mdp.START, first);
            storage.storeIfFits();
        }
        labels.forEach((name, test) -> {
            BitSet members = new BitSet();
            for (int state = 0; state < states.size(); state++) {
                members.set(state, test.test(states.get(state)));
            }
            sets.put(name, members);
        });
        return new IndexedMdp<>(states.list(), storage, sets, costs);
    }
}
