package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model as the user's names beside arrays by number. Those arrays are shared, and nobody writes to them.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class IndexedMdp<S, A> extends Mdp<S, A> {
    private final List<S> states;
    private final PairStorage<A> storage;
    private final Map<String, BitSet> labels;
    private final boolean costs;

    /** By state, how many times it counts in the start; null if each that is labelled counts once. */
    private final int @Nullable [] shares;

    /** By name, further rewards by pair. */
    private final Map<String, double[]> namedRewards;

    public IndexedMdp(List<S> states, PairStorage<A> storage, Map<String, BitSet> labels, boolean costs) {
        this(states, storage, labels, costs, /* shares= */ null, Map.of());
    }

    private IndexedMdp(
            List<S> states,
            PairStorage<A> storage,
            Map<String, BitSet> labels,
            boolean costs,
            int @Nullable [] shares,
            Map<String, double[]> namedRewards) {
        this.states = states;
        this.storage = storage;
        this.labels = labels;
        this.costs = costs;
        this.shares = shares;
        this.namedRewards = namedRewards;
    }

    /** The implementation behind a model. */
    public static <S, A> IndexedMdp<S, A> of(Mdp<S, A> mdp) {
        return (IndexedMdp<S, A>) mdp;
    }

    @Override
    public List<S> states() {
        return states;
    }

    @Override
    public int indexOf(S state) {
        int index = states.indexOf(state);
        if (index < 0) {
            throw new ModelException(
                    "the model has no state '" + state + "'" + NameLookup.hint(state.toString(), states));
        }
        return index;
    }

    @Override
    public List<A> actions() {
        return stored().actions();
    }

    @Override
    public List<A> actions(S state) {
        int index = indexOf(state);
        if (!isStored()) {
            return block(index, index + 1).mdp().actions(state);
        }
        return Arrays.stream(choices().pairsOf(index))
                .mapToObj(this::actionOfPair)
                .toList();
    }

    @Override
    public boolean isTerminal(S state) {
        return isStored()
                ? choices().isTerminal(indexOf(state))
                : actions(state).isEmpty();
    }

    @Override
    public boolean hasCosts() {
        return costs;
    }

    @Override
    public long pairCount() {
        return sum(table -> table.choices().pairs());
    }

    @Override
    public long transitionCount() {
        return sum(PairTable::transitions);
    }

    private long sum(ToLongFunction<PairTable<A>> count) {
        if (store()) {
            return count.applyAsLong(stored());
        }
        int blocks = SizeEstimate.of(this)
                .blocks(storage.memory / 4 / Runtime.getRuntime().availableProcessors());
        return IntStream.range(0, blocks)
                .parallel()
                .mapToObj(k -> storage.part(
                        WorkerPool.cut(states.size(), k, blocks), WorkerPool.cut(states.size(), k + 1, blocks)))
                .mapToLong(count)
                .sum();
    }

    @Override
    public boolean isStored() {
        return storage.isStored();
    }

    @Override
    public boolean store() {
        return storage.storeIfFits();
    }

    @Override
    public Mdp<S, A> within(long bytes) {
        return with(states, storage.within(bytes));
    }

    @Override
    public double reward(S state, A action) {
        return choices().reward[pairOf(indexOf(state), action)];
    }

    @Override
    public List<Outcome<S>> outcomes(S state, A action) {
        int pair = pairOf(indexOf(state), action);
        NumberedMdp numbered = numbered();
        int steps = numbered.steps(pair);
        return IntStream.range(0, numbered.outcomes(pair))
                .mapToObj(k -> {
                    int next = numbered.next(pair, k);
                    return new Outcome<S>(
                            next == NumberedMdp.NOWHERE ? null : states.get(next),
                            numbered.probability(pair, k),
                            k >= steps);
                })
                .toList();
    }

    @Override
    public List<Payout<S>> payouts(S state, A action) {
        int index = indexOf(state);
        int pair = pairOf(index, action);
        List<Payout<S>> kept = stored().payouts().of(index, actionIndexOfPair(pair), states);
        return !kept.isEmpty()
                ? kept
                : outcomes(state, action).stream()
                        .map(outcome -> new Payout<>(outcome, choices().reward[pair]))
                        .toList();
    }

    @Override
    public boolean keepsPayouts() {
        return stored().payouts().isComplete();
    }

    @Override
    public boolean hasPayouts() {
        return !stored().payouts().isEmpty();
    }

    @Override
    public List<S> starts() {
        List<S> starts = new ArrayList<>();
        labels.getOrDefault(START, new BitSet()).stream()
                .forEach(state ->
                        starts.addAll(Collections.nCopies(shares == null ? 1 : shares[state], states.get(state))));
        return starts;
    }

    @Override
    public Set<String> labels() {
        return Collections.unmodifiableSet(labels.keySet());
    }

    @Override
    public BitSet select(String labelOrState) {
        BitSet selected = NameLookup.select(labelOrState, labels, states);
        if (selected == null) {
            throw new ModelException(
                    "the model has no label or state '" + labelOrState + "'" + NameLookup.hint(labelOrState, states)
                            + (labels.isEmpty() ? "" : "; its labels are " + String.join(", ", labels.keySet())));
        }
        return selected;
    }

    @Override
    public <T, B> Mdp<T, B> renamed(List<T> stateNames, Function<? super A, ? extends B> actionName) {
        require(stateNames.size() == states.size(), "each state needs one new name");
        // The library's own lists never change, and a model that is not stored may have too many states to copy.
        List<T> names = stateNames instanceof IndexedList
                ? stateNames
                : isStored() ? Numbering.distinct(stateNames, "states") : Collections.unmodifiableList(stateNames);
        return with(names, storage.map(table -> table.renamed(actionName)));
    }

    @Override
    public Set<String> rewardNames() {
        Set<String> names = new LinkedHashSet<>(namedRewards.keySet());
        names.add(STEPS);
        names.addAll(labels.keySet());
        return Collections.unmodifiableSet(names);
    }

    @Override
    public Mdp<S, A> withRewards(double[] byPair) {
        return with(states, new PairStorage<>(stored().withRewards(checkedCopy(byPair))));
    }

    @Override
    public Mdp<S, A> withRewards(ToDoubleBiFunction<? super S, ? super A> reward) {
        return withRewards(states, reward);
    }

    /** The function knows each state by its item in a list. */
    private <T> Mdp<S, A> withRewards(List<T> keys, ToDoubleBiFunction<? super T, ? super A> reward) {
        Function<PairTable<A>, PairTable<A>> change = table -> table.withRewards(table.tabulate(keys, reward));
        return with(states, store() ? new PairStorage<>(change.apply(stored())) : storage.map(change));
    }

    @Override
    public Mdp<S, A> withRewards(String name) {
        require(
                rewardNames().contains(name),
                "the model has no rewards named '" + name + "'; it has " + String.join(", ", rewardNames()));
        double[] given = namedRewards.get(name);
        if (given != null) {
            return withRewards(given);
        }
        BitSet label = name.equals(STEPS) ? null : labels.get(name);
        return withRewards(
                IndexedList.numbers(states.size()), (state, action) -> label == null || label.get(state) ? 1 : 0);
    }

    @Override
    public Mdp<S, A> withNamedRewards(String name, double[] byPair) {
        Map<String, double[]> more = new LinkedHashMap<>(namedRewards);
        more.put(name, checkedCopy(byPair));
        return new IndexedMdp<>(states, storage, labels, costs, shares, more);
    }

    @Override
    public Mdp<S, A> withNamedRewards(String name, ToDoubleBiFunction<? super S, ? super A> reward) {
        return withNamedRewards(name, stored().tabulate(states, reward));
    }

    private double[] checkedCopy(double[] byPair) {
        int pairs = choices().pairs();
        require(
                byPair.length == pairs,
                "the model has " + pairs + " state-action pairs, but was given " + byPair.length
                        + " rewards; give one for each pair");
        return stored().checked(states, byPair.clone());
    }

    private <T, B> Mdp<T, B> with(List<T> stateNames, PairStorage<B> pairs) {
        return new IndexedMdp<>(stateNames, pairs, labels, costs, shares, namedRewards);
    }

    /** This model, starting in each state in proportion to its share. */
    public Mdp<S, A> startingIn(int[] sharesByState) {
        BitSet start = new BitSet();
        for (int state = 0; state < states.size(); state++) {
            start.set(state, sharesByState[state] > 0);
        }
        Map<String, BitSet> marked = new LinkedHashMap<>(labels);
        marked.put(START, start);
        return new IndexedMdp<>(states, storage, marked, costs, sharesByState.clone(), namedRewards);
    }

    /** The states from one number up to another, whether or not the model is stored. */
    public MdpBlock<S, A> block(int from, int to) {
        PairTable<A> part = storage.part(from, to);
        Window window = Objects.requireNonNull(part.window()).with(part.choices());
        int[] numbers = window.numbers;
        List<S> names = new IndexedList<>(
                () -> numbers.length,
                state -> states.get(numbers[state]),
                state -> Arrays.binarySearch(numbers, states.indexOf(state)));
        return new MdpBlock<>(new IndexedMdp<>(names, new PairStorage<>(part), Map.of(), costs), window);
    }

    /** All pairs, which are stored now if they were not. */
    PairTable<A> stored() {
        return storage.whole();
    }

    /** The limit that {@link #within} sets. */
    public long memory() {
        return storage.memory;
    }

    /** Whether another stored model has the very same states and pairs, as after a change of rewards. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasPairsOf(IndexedMdp<S, A> other) {
        return hasStatesOf(other) && actions() == other.actions() && actionIndices() == other.actionIndices();
    }

    /** Whether another model has the very same list of states. To compare two lists would cost as much as to map them. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasStatesOf(Mdp<S, A> other) {
        return states == other.states();
    }

    /** The model in numbers. */
    public Choices choices() {
        return stored().choices();
    }

    /** The reward of a pair, as a checkpoint's fingerprint has it. */
    public double plainReward(int pair) {
        double[] plain = stored().plainRewards();
        return (plain == null ? choices().reward : plain)[pair];
    }

    /** What the end states stand for. */
    public int[] entered() {
        return stored().entered();
    }

    /** The action of a state-action pair. */
    public A actionOfPair(int pair) {
        return stored().action(pair);
    }

    /** By pair, the place of its action in {@link #actions()}. */
    public int[] actionIndices() {
        return stored().actionOfPair();
    }

    /** The place in {@link #actions()} of a pair's action. */
    public int actionIndexOfPair(int pair) {
        return actionIndices()[pair];
    }

    /**
     * The pair of an action in the state with a number.
     *
     * @throws ModelException if the state has no such action
     */
    public int pairOf(int state, A action) {
        Choices choices = choices();
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (actionOfPair(pair).equals(action)) {
                return pair;
            }
        }
        S label = states.get(state);
        throw new ModelException("state '" + label + "' has no action '" + action + "'; it has " + actions(label));
    }
}
