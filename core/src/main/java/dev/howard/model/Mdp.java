package dev.howard.model;

import dev.howard.sparse.Choices;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A finite Markov decision process: immutable, valid, and safe to solve from many threads at once.
 *
 * <p>A model in code that is too large to {@linkplain #store store} can still be solved and evaluated, with a discount or
 * a horizon. Whatever needs all of its transitions at once throws a {@link ModelException} if the heap cannot hold them.
 *
 * @param <S> the type of its states
 * @param <A> the type of its actions
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the hidden tag.
public final class Mdp<S, A> {
    /** The label of the states where the process starts, in models that say so. */
    public static final String START = "init";

    private final List<S> states;
    private final Storage<A> storage;
    private final Map<String, BitSet> labels;
    private final boolean costs;

    /** By state, how many times it counts in the start; null if each that is labelled counts once. */
    private final int @Nullable [] shares;

    Mdp(List<S> states, Storage<A> storage, Map<String, BitSet> labels, boolean costs) {
        this(states, storage, labels, costs, null);
    }

    private Mdp(
            List<S> states, Storage<A> storage, Map<String, BitSet> labels, boolean costs, int @Nullable [] shares) {
        this.shares = shares;
        this.states = states;
        this.storage = storage;
        this.labels = labels;
        this.costs = costs;
    }

    /**
     * The model of all states that can be reached from one. For several start states, labels and limits, see {@link
     * #explorer}.
     *
     * @throws ModelException if the model is not valid, or has more than {@value Explorer#MAX_STATES} states
     */
    public static <S, A> Mdp<S, A> explore(S start, Dynamics<S, A> dynamics) {
        return explorer(dynamics).explore(List.of(start));
    }

    /**
     * The model of all states of a space. Its transitions are made, and checked, when it is first used. If they do not
     * fit in memory they are made again whenever they are needed, so the dynamics must say the same each time.
     */
    public static <S, A> Mdp<S, A> over(Space<S> space, Dynamics<S, A> dynamics) {
        return explorer(dynamics).over(space);
    }

    /** Prepares to explore a model. */
    public static <S, A> Explorer<S, A> explorer(Dynamics<S, A> dynamics) {
        return new Explorer<>(dynamics);
    }

    /** Starts a model that is given as a table of transitions, in any order. */
    public static <S, A> MdpBuilder<S, A> builder() {
        return new MdpBuilder<>();
    }

    /**
     * A model from dense arrays. A reward of minus infinity removes the action.
     *
     * @param probabilities by state, action and next state
     * @param rewards by state and action
     * @throws ModelException if the model is not valid
     */
    public static Mdp<Integer, Integer> ofDense(double[][][] probabilities, double[][] rewards) {
        return ArrayModels.dense(probabilities, rewards);
    }

    /**
     * A model from its state-action pairs in any order, as QuantEcon has them. Pair {@code k} takes {@code actions[k]}
     * in {@code states[k]} for {@code rewards[k]}, and owns the entries of {@code next} and {@code probabilities} from
     * {@code start[k]} up to {@code start[k + 1]}.
     *
     * @throws ModelException if the model is not valid
     */
    public static Mdp<Integer, Integer> ofPairs(
            int[] states, int[] actions, double[] rewards, int[] start, int[] next, double[] probabilities) {
        return ArrayModels.pairs(states, actions, rewards, start, next, probabilities);
    }

    /** The states, in the order of their numbers. Its {@code indexOf} takes constant time. */
    public List<S> states() {
        return states;
    }

    /** Whether its rewards are costs, which an {@link Objective} minimises unless it says otherwise. */
    public boolean hasCosts() {
        return costs;
    }

    /** This model by numbers, for code that reads all of it and must be fast. */
    public NumberedMdp numbered() {
        return new NumberedMdp(stored());
    }

    /** The actions of all states together. */
    public List<A> actions() {
        return stored().actions;
    }

    /** The number of state-action pairs. If the model is not stored, counting takes a pass over it. */
    public long pairCount() {
        return sum(stored -> stored.choices.pairs());
    }

    /** The number of outcomes of all pairs together. If the model is not stored, counting takes a pass over it. */
    public long transitionCount() {
        return sum(Stored::transitions);
    }

    private long sum(ToLongFunction<Stored<A>> count) {
        if (store()) {
            return count.applyAsLong(stored());
        }
        int blocks =
                Size.of(this).blocks(storage.memory / 4 / Runtime.getRuntime().availableProcessors());
        return IntStream.range(0, blocks)
                .parallel()
                .mapToObj(k -> storage.part(
                        WorkerPool.cut(states.size(), k, blocks), WorkerPool.cut(states.size(), k + 1, blocks)))
                .mapToLong(part -> count.applyAsLong(part.stored()))
                .sum();
    }

    /** Whether all transitions are in memory now. Only those of a model in code may not be. */
    public boolean isStored() {
        return storage.isStored();
    }

    /**
     * Stores the transitions of a model in code if they fit, as its first use would, and says whether they are stored.
     *
     * @throws ModelException if the model is not valid
     */
    public boolean store() {
        return storage.storeIfFits();
    }

    /**
     * This model in code, with a limit on the memory that its transitions take while it is solved: by default, two fifths
     * of the heap. Those beyond it are made again whenever they are needed. Any other model stays as it is.
     */
    public Mdp<S, A> within(long bytes) {
        return new Mdp<>(states, storage.within(bytes), labels, costs, shares);
    }

    /** Whether a state has no actions, and so is worth 0. */
    public boolean isTerminal(S state) {
        return isStored()
                ? choices().isTerminal(indexOf(state))
                : actions(state).isEmpty();
    }

    /** The expected reward of an action, or its cost if the model was given costs. */
    public double reward(S state, A action) {
        return choices().reward[pairOf(indexOf(state), action)];
    }

    /** What an action may lead to. The probabilities are positive and sum to 1. */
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

    /**
     * The outcomes of an action with their rewards. A next state comes more than once if its rewards were given so. Unless
     * the model {@linkplain #keepsPayouts keeps them}, each has the action's expected reward.
     */
    public List<Payout<S>> payouts(S state, A action) {
        int index = indexOf(state);
        int pair = pairOf(index, action);
        List<Payout<S>> kept = stored().payouts.of(index, actionIndexOfPair(pair), states);
        return !kept.isEmpty()
                ? kept
                : outcomes(state, action).stream()
                        .map(outcome -> new Payout<>(outcome, choices().reward[pair]))
                        .toList();
    }

    /** False if more than about two million outcomes had rewards of their own, so that only expectations were kept. */
    public boolean keepsPayouts() {
        return stored().payouts.isComplete();
    }

    /** Whether the reward of any action depends on its outcome. */
    public boolean hasPayouts() {
        return !stored().payouts.isEmpty();
    }

    /** The states that are labelled {@value #START}, each as many times as it counts; none if the model has no start. */
    public List<S> starts() {
        List<S> starts = new ArrayList<>();
        labels.getOrDefault(START, new BitSet()).stream()
                .forEach(state ->
                        starts.addAll(Collections.nCopies(shares == null ? 1 : shares[state], states.get(state))));
        return starts;
    }

    /**
     * For readers of files: this model, starting in each state in proportion to its share.
     *
     * @hidden
     */
    public Mdp<S, A> startingIn(int[] sharesByState) {
        BitSet start = new BitSet();
        IntStream.range(0, states.size())
                .filter(state -> sharesByState[state] > 0)
                .forEach(start::set);
        Map<String, BitSet> marked = new LinkedHashMap<>(labels);
        marked.put(START, start);
        return new Mdp<>(states, storage, marked, costs, sharesByState.clone());
    }

    /** The names of the sets of states that {@link #select} knows. */
    public Set<String> labels() {
        return Collections.unmodifiableSet(labels.keySet());
    }

    /**
     * The same model under other names, which must be distinct.
     *
     * @param stateNames by number; its {@code indexOf} should be fast
     */
    public <T, B> Mdp<T, B> renamed(List<T> stateNames, Function<? super A, ? extends B> actionName) {
        if (stateNames.size() != states.size()) {
            throw new ModelException("each state needs one new name");
        }
        return new Mdp<>(stateNames, storage.renamed(actionName), labels, costs, shares);
    }

    @Override
    public String toString() {
        return "Mdp[" + states.size() + " states" + (isStored() ? ", " + pairCount() + " state-action pairs]" : "]");
    }

    /**
     * The number of a state.
     *
     * @throws ModelException if the model has no such state
     */
    public int indexOf(S state) {
        int index = states.indexOf(state);
        if (index < 0) {
            throw new ModelException("the model has no state '" + state + "'" + Names.hint(state.toString(), states));
        }
        return index;
    }

    /** The actions of a state: none if it is terminal. */
    public List<A> actions(S state) {
        int index = indexOf(state);
        if (!isStored()) {
            Block<S, A> block = block(index, index + 1);
            return block.mdp().actions(state);
        }
        return Arrays.stream(choices().pairsOf(index))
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
        int index = Names.find(states, labelOrState);
        if (index < 0) {
            throw new ModelException(
                    "the model has no label or state '" + labelOrState + "'" + Names.hint(labelOrState, states)
                            + (labels.isEmpty() ? "" : "; its labels are " + String.join(", ", labels.keySet())));
        }
        BitSet one = new BitSet();
        one.set(index);
        return one;
    }

    /**
     * For howard's own packages: the states from one number up to another, whether or not the model is stored.
     *
     * @hidden
     */
    public Block<S, A> block(int from, int to) {
        Stored.Part<A> part = storage.part(from, to);
        int[] numbers = part.window().numbers;
        List<S> names = new View<>(
                () -> numbers.length,
                state -> states.get(numbers[state]),
                state -> Arrays.binarySearch(numbers, states.indexOf(state)));
        return new Block<>(new Mdp<>(names, Storage.of(part.stored()), Map.of(), costs), part.window());
    }

    Stored<A> stored() {
        return storage.whole();
    }

    /**
     * For howard's own packages: the limit that {@link #within} sets.
     *
     * @hidden
     */
    public long memory() {
        return storage.memory;
    }

    /**
     * For howard's own packages: the model in numbers.
     *
     * @hidden
     */
    @SuppressWarnings("exports")
    public Choices choices() {
        return stored().choices;
    }

    /**
     * For howard's own packages: the reward of a pair, as a checkpoint's fingerprint has it.
     *
     * @hidden
     */
    public double plainReward(int pair) {
        double[] plain = stored().plainRewards;
        return (plain == null ? choices().reward : plain)[pair];
    }

    /**
     * For howard's own packages: what the end states stand for.
     *
     * @hidden
     */
    public int[] entered() {
        return stored().entered;
    }

    /**
     * For howard's own packages: the action of a state-action pair.
     *
     * @hidden
     */
    public A actionOfPair(int pair) {
        return actions().get(actionIndexOfPair(pair));
    }

    /**
     * For howard's own packages: the place in {@link #actions()} of a pair's action.
     *
     * @hidden
     */
    public int actionIndexOfPair(int pair) {
        return stored().actionOfPair[pair];
    }

    /**
     * For howard's own packages: the pair of an action in the state with a number.
     *
     * @throws ModelException if the state has no such action
     * @hidden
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
