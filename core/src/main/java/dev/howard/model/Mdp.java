package dev.howard.model;

import static dev.howard.model.ModelException.require;

import dev.howard.sparse.Choices;
import dev.howard.store.ArrayModels;
import dev.howard.store.Branches;
import dev.howard.store.IndexedList;
import dev.howard.store.IndexedMdp;
import dev.howard.store.NameLookup;
import dev.howard.store.Numbering;
import dev.howard.store.PairStorage;
import dev.howard.store.PairTable;
import dev.howard.store.StochasticPolicy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * A finite Markov decision process: immutable, valid, and safe to solve from many threads at once.
 *
 * <p>A model in code that is too large to {@linkplain #store store} can still be solved and evaluated, with a discount or
 * a horizon. Whatever needs all of its transitions at once throws a {@link ModelException} if the heap cannot hold them.
 *
 * @param <S> the type of its states
 * @param <A> the type of its actions
 */
public abstract sealed class Mdp<S, A> permits IndexedMdp {
    /** The label of the states where the process starts, in models that say so. */
    public static final String START = "init";

    /** The name of the rewards that are 1 at each step, which every model has. */
    public static final String STEPS = "steps";

    /**
     * The name of the {@linkplain #withNamedRewards(String, double[]) named rewards} that say how often each pair was observed, in a
     * model whose probabilities are shares of observations.
     */
    public static final String COUNT = "count";

    /** Models come from the static methods. */
    protected Mdp() {}

    /**
     * The model of all states that can be reached from one. For several start states, labels and limits, see {@link
     * #explorer(Collection)}.
     *
     * @throws ModelException if the model is not valid, or has more than {@value Explorer#MAX_STATES} states
     */
    public static <S, A> Mdp<S, A> explore(S start, Dynamics<S, A> dynamics) {
        return explorer(List.of(start)).build(dynamics);
    }

    /**
     * The model of all states of a space. Its transitions are made, and checked, when it is first used. If they do not
     * fit in memory they are made again whenever they are needed, so the dynamics must say the same each time.
     */
    public static <S, A> Mdp<S, A> over(Space<S> space, Dynamics<S, A> dynamics) {
        return explorer(space).build(dynamics);
    }

    /**
     * Prepares to explore a model from some states. The dynamics come last, so that Java infers both types:
     *
     * <pre>{@code
     * Mdp<Integer, String> walk = Mdp.explorer(List.of(5))
     *         .label("home", at -> at == 0)
     *         .costs()
     *         .build((at, actions) -> { if (at > 0) actions.add("step").reward(1).to(at - 1, 1); });
     * }</pre>
     */
    public static <S> Exploration<S> explorer(Collection<? extends S> starts) {
        return new Exploration<S>().from(starts);
    }

    /** The same, for all states of a space: see {@link #over}. */
    public static <S> Exploration<S> explorer(Space<S> space) {
        return new Exploration<S>().over(space);
    }

    /** Prepares to explore a model whose dynamics have a declared type, such as a variable or a method. */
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
        return indexed().states;
    }

    /**
     * The number of a state.
     *
     * @throws ModelException if the model has no such state
     */
    public int indexOf(S state) {
        int index = states().indexOf(state);
        if (index < 0) {
            throw new ModelException(
                    "the model has no state '" + state + "'" + NameLookup.hint(state.toString(), states()));
        }
        return index;
    }

    /** The actions of all states together. */
    public List<A> actions() {
        return stored().actions();
    }

    /** The actions of a state: none if it is terminal. */
    public List<A> actions(S state) {
        int index = indexOf(state);
        if (!isStored()) {
            return indexed().block(index, index + 1).mdp().actions(state);
        }
        return Arrays.stream(stored().choices().pairsOf(index))
                .mapToObj(stored()::action)
                .toList();
    }

    /** Whether a state has no actions, and so is worth 0. */
    public boolean isTerminal(S state) {
        return isStored()
                ? stored().choices().isTerminal(indexOf(state))
                : actions(state).isEmpty();
    }

    /** Whether its rewards are costs, which an {@link Objective} minimises unless it says otherwise. */
    public boolean hasCosts() {
        return indexed().costs;
    }

    /** What it says of each outcome. With rates, its probabilities are those of the next jump; with intervals, some that fit them. */
    public Form form() {
        Branches branches = indexed().branches();
        return branches == null ? Form.PLAIN : branches.form();
    }

    /**
     * How many steps it has, if it {@linkplain MdpBuilder#atStep changes with the step}. That is the horizon, unless the objective has a
     * shorter one. Its other methods are then about step 0.
     */
    public OptionalInt steps() {
        return isStored() && !stored().steps().isEmpty()
                ? OptionalInt.of(stored().steps().size())
                : OptionalInt.empty();
    }

    /** The model of one of its {@link #steps}, from 0; itself if it has none. */
    public abstract Mdp<S, A> atStep(int step);

    /** This model by numbers, for code that reads all of it and must be fast. */
    public NumberedMdp numbered() {
        return new NumberedMdp(stored());
    }

    /** The number of state-action pairs. If the model is not stored, counting takes a pass over it. */
    public long pairCount() {
        return indexed().sum(table -> table.choices().pairs());
    }

    /** The number of outcomes of all pairs together. If the model is not stored, counting takes a pass over it. */
    public long transitionCount() {
        return indexed().sum(PairTable::transitions);
    }

    /** Whether all transitions are in memory now. Only those of a model in code may not be. */
    public boolean isStored() {
        return indexed().storage.isStored();
    }

    /**
     * Stores the transitions of a model in code if they fit, as its first use would, and says whether they are stored.
     *
     * @throws ModelException if the model is not valid
     */
    public boolean store() {
        return indexed().storage.storeIfFits();
    }

    /**
     * This model in code, with a limit on the memory that its transitions take while it is solved: by default, two fifths
     * of the heap. Those beyond it are made again whenever they are needed. Any other model stays as it is.
     */
    public Mdp<S, A> within(long bytes) {
        return indexed().with(states(), indexed().storage.within(bytes));
    }

    /** The expected reward of an action, or its cost if the model was given costs. */
    public double reward(S state, A action) {
        return stored().choices().reward[indexed().pairOf(indexOf(state), action)];
    }

    /** What an action may lead to. The probabilities are positive and sum to 1. */
    public List<Outcome<S>> outcomes(S state, A action) {
        int pair = indexed().pairOf(indexOf(state), action);
        NumberedMdp numbered = numbered();
        int steps = numbered.steps(pair);
        return IntStream.range(0, numbered.outcomes(pair))
                .mapToObj(k -> {
                    int number = numbered.next(pair, k);
                    S next = number == NumberedMdp.NOWHERE ? null : states().get(number);
                    return new Outcome<S>(next, numbered.probability(pair, k), k >= steps);
                })
                .toList();
    }

    /**
     * The outcomes of an action with their rewards. A next state comes more than once if its rewards were given so. Unless
     * the model {@linkplain #keepsPayouts keeps them}, each has the action's expected reward.
     */
    public List<Payout<S>> payouts(S state, A action) {
        int index = indexOf(state);
        int pair = indexed().pairOf(index, action);
        Branches branches = indexed().branches();
        if (branches != null) {
            return indexed().payouts(pair, branches);
        }
        List<Payout<S>> kept = stored().payouts().of(index, stored().actionOfPair()[pair], states());
        return !kept.isEmpty()
                ? kept
                : outcomes(state, action).stream()
                        .map(outcome -> new Payout<>(outcome, stored().choices().reward[pair]))
                        .toList();
    }

    /** False if more than about two million outcomes had rewards of their own, so that only expectations were kept. */
    public boolean keepsPayouts() {
        return form() != Form.PLAIN || stored().payouts().isComplete();
    }

    /** Whether the reward of any action depends on its outcome. */
    public boolean hasPayouts() {
        return !stored().payouts().isEmpty();
    }

    /** The states that are labelled {@value #START}, each as many times as it counts; none if the model has no start. */
    public List<S> starts() {
        int[] shares = indexed().shares;
        List<S> starts = new ArrayList<>();
        BitSet marked = indexed().labels.getOrDefault(START, new BitSet());
        for (int state : marked.stream().toArray()) {
            starts.addAll(Collections.nCopies(shares == null ? 1 : shares[state], states().get(state)));
        }
        return starts;
    }

    /** The names of the sets of states that {@link #select} knows. */
    public Set<String> labels() {
        return Collections.unmodifiableSet(indexed().labels.keySet());
    }

    /**
     * The numbers of the states that carry a label or, failing that, of the one state that is written so.
     *
     * @throws ModelException if there is neither
     */
    public BitSet select(String labelOrState) {
        BitSet selected = NameLookup.select(labelOrState, indexed().labels, states());
        if (selected == null) {
            throw new ModelException(
                    "the model has no label or state '" + labelOrState + "'" + NameLookup.hint(labelOrState, states())
                            + (labels().isEmpty() ? "" : "; its labels are " + String.join(", ", labels())));
        }
        return selected;
    }

    /**
     * This model with other rewards, which are copied. The two share their transitions, and what a solve finds out about
     * their graph. The numbers are costs if this model {@linkplain #hasCosts has costs}. They replace the rewards of single
     * outcomes too, and the {@linkplain #rewardNames named rewards} stay. It needs the whole model in memory.
     *
     * @param byPair in the order of {@link #numbered()}: state by state, and in a state as in {@link #actions(Object)}
     * @throws ModelException unless there is one finite number for each pair
     */
    public Mdp<S, A> withRewards(double[] byPair) {
        PairTable<A> changed = stored().withRewards(stored().checked(states(), byPair.clone()));
        return indexed().with(states(), new PairStorage<>(changed));
    }

    /**
     * The same, with rewards from a function, which is called once for each pair. If the model is too large to {@linkplain
     * #store store}, it is instead called whenever the {@link Dynamics} are, and from several threads.
     */
    public Mdp<S, A> withRewards(ToDoubleBiFunction<? super S, ? super A> reward) {
        return withRewardsBy(states(), reward);
    }

    /**
     * The same, with some of its {@linkplain #rewardNames named rewards}.
     *
     * @throws ModelException if it has none of that name
     */
    public Mdp<S, A> withRewards(String name) {
        require(
                rewardNames().contains(name),
                "the model has no rewards named '" + name + "'; it has " + String.join(", ", rewardNames()));
        double[] given = indexed().namedRewards.get(name);
        if (given != null) {
            return withRewards(given);
        }
        BitSet label = name.equals(STEPS) ? null : indexed().labels.get(name);
        return withRewardsBy(
                IndexedList.numbers(states().size()), (state, action) -> label == null || label.get(state) ? 1 : 0);
    }

    /**
     * The names that {@link #withRewards(String)} knows: those that were {@linkplain #withNamedRewards(String, double[])
     * added}; {@value #STEPS}; and the labels, each of which earns 1 for a step from one of its states. Where two share a
     * name, it means the first of these.
     */
    public Set<String> rewardNames() {
        Set<String> names = new LinkedHashSet<>(indexed().namedRewards.keySet());
        names.add(STEPS);
        names.addAll(labels());
        return Collections.unmodifiableSet(names);
    }

    /**
     * This model with further rewards under a name, in place of any that had it. They are given as for {@link
     * #withRewards(double[])}, and count only once they are {@linkplain #withRewards(String) chosen}.
     */
    public Mdp<S, A> withNamedRewards(String name, double[] byPair) {
        return indexed().naming(name, stored().checked(states(), byPair.clone()));
    }

    /** The same, from a function that is called once for each pair. It too needs the whole model in memory. */
    public Mdp<S, A> withNamedRewards(String name, ToDoubleBiFunction<? super S, ? super A> reward) {
        return withNamedRewards(name, stored().tabulate(states(), reward));
    }

    /**
     * The same model under other names, which must be distinct. It shares the transitions, but nothing that earlier solves
     * found out about them.
     *
     * @param stateNames by number. A stored model copies them. Any other keeps the list, which must then never change,
     *     and whose {@code indexOf} should be fast
     */
    public <T, B> Mdp<T, B> renamed(List<T> stateNames, Function<? super A, ? extends B> actionName) {
        require(stateNames.size() == states().size(), "each state needs one new name");
        // The library's own lists never change, and a model that is not stored may have too many states to copy.
        List<T> names = stateNames instanceof IndexedList
                ? stateNames
                : isStored() ? Numbering.distinct(stateNames, "states") : Collections.unmodifiableList(stateNames);
        return indexed().with(names, indexed().storage.map(table -> table.renamed(actionName)));
    }

    /**
     * The Markov chain of a policy, as a model with the same states and labels, and no named rewards. Each state that has actions
     * gets the one action {@code "policy"}.
     *
     * @param shares the probability of each pair, in the order of {@link #numbered()}
     * @throws ModelException unless those of each state are from 0, and sum to 1 within 1e-12, and the model is plain and has no steps
     */
    public Mdp<S, String> following(double[] shares) {
        require(
                form() == Form.PLAIN && steps().isEmpty(),
                "only a plain model without steps gives the chain of a policy; see Reduction");
        Choices choices = stored().choices();
        require(
                shares.length == choices.pairs(),
                "give a share for each of the " + choices.pairs() + " state-action pairs");
        double[] scaled = shares.clone();
        for (int state = 0; state < states().size(); state++) {
            double sum = 0;
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                sum += shares[pair] >= 0 ? shares[pair] : Double.NaN;
            }
            if (!choices.isTerminal(state) && !(Math.abs(sum - 1) <= 1e-12)) {
                throw new ModelException(
                        "the shares of state '" + states().get(state) + "' must be from 0, and sum to 1");
            }
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                scaled[pair] /= sum;
            }
        }
        return indexed().chain(StochasticPolicy.of(scaled, choices).chain());
    }

    @Override
    public String toString() {
        return "Mdp[" + states().size() + " states" + (isStored() ? ", " + pairCount() + " state-action pairs]" : "]");
    }

    /** The function knows each state by its item in a list. */
    private <T> Mdp<S, A> withRewardsBy(List<T> keys, ToDoubleBiFunction<? super T, ? super A> reward) {
        Function<PairTable<A>, PairTable<A>> change = table -> table.withRewards(keys, reward);
        PairStorage<A> changed = store()
                ? new PairStorage<>(change.apply(stored()))
                : indexed().storage.map(change);
        return indexed().with(states(), changed);
    }

    private IndexedMdp<S, A> indexed() {
        return IndexedMdp.of(this);
    }

    private PairTable<A> stored() {
        return indexed().storage.whole();
    }
}
