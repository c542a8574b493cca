package dev.howard.model;

import dev.howard.store.IndexedMdp;
import dev.howard.store.Numbering;
import dev.howard.store.PairGenerator;
import dev.howard.store.PairStorage;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds all states that can be reached from given ones, on all cores. States are numbered breadth first, the same way
 * each time, however many threads there are.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Explorer<S, A> {
    /** The default for {@link #maxStates}. */
    public static final int MAX_STATES = 20_000_000;

    private final Dynamics<S, A> dynamics;
    private final Map<String, Predicate<? super S>> labels = new LinkedHashMap<>();
    private int maxStates = MAX_STATES;
    private boolean sequential;
    private boolean costs;

    Explorer(Dynamics<S, A> dynamics) {
        this.dynamics = dynamics;
    }

    /** Names the states that pass a test, so that an objective may take them as its target. */
    public Explorer<S, A> label(String name, Predicate<? super S> test) {
        labels.put(name, test);
        return this;
    }

    /** Sets how many states may be found before the model is refused as endless. */
    public Explorer<S, A> maxStates(int limit) {
        maxStates = limit;
        return this;
    }

    /** Calls the dynamics from one thread at a time, for those that are not safe to share. */
    public Explorer<S, A> sequential() {
        sequential = true;
        return this;
    }

    /** Says that the rewards are costs: they are minimised, and it is plus infinity that removes an action. */
    public Explorer<S, A> costs() {
        costs = true;
        return this;
    }

    /**
     * Explores from start states, which get the first numbers and the label {@value Mdp#START}.
     *
     * @throws ModelException if the model is not valid, or has too many states
     */
    public Mdp<S, A> explore(Collection<? extends S> starts) {
        Numbering<S> states = new Numbering<>();
        starts.forEach(states::add);
        BitSet first = new BitSet();
        first.set(0, states.size());
        PairStorage<A> storage = storage(states);
        storage.storeIfFits();
        return labelled(states, storage, Map.of(Mdp.START, first));
    }

    /** The model of all states of a space: see {@link Mdp#over}. */
    public Mdp<S, A> over(Space<S> space) {
        Numbering<S> states = new Numbering<>(space.states);
        return labelled(states, storage(states), Map.of());
    }

    private PairStorage<A> storage(Numbering<S> states) {
        return PairStorage.of(new PairGenerator<>(dynamics, states, costs, sequential, maxStates));
    }

    private Mdp<S, A> labelled(Numbering<S> states, PairStorage<A> storage, Map<String, BitSet> known) {
        Map<String, BitSet> sets = new LinkedHashMap<>(known);
        labels.forEach((name, test) -> {
            BitSet members = new BitSet();
            IntStream.range(0, states.size())
                    .filter(state -> test.test(states.get(state)))
                    .forEach(members::set);
            sets.put(name, members);
        });
        return new IndexedMdp<>(states.list(), storage, sets, costs);
    }
}
