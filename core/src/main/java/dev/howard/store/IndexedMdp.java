package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Mdp} is made of, and the way to it by numbers. Its parts are shared, and nobody writes to them.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class IndexedMdp<S, A> extends Mdp<S, A> {
    public static final String NOT_IN_BLOCKS =
            "a model with durations, rates, discounts, steps or intervals is solved on one machine; leave --spark out";

    public final List<S> states;
    public final PairStorage<A> storage;
    public final Map<String, BitSet> labels;
    public final boolean costs;

    /** By state, how many times it counts in the start; null if each that is labelled counts once. */
    public final int @Nullable [] shares;

    /** By name, further rewards by pair. */
    public final Map<String, double[]> namedRewards;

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

    /** A count over all pairs. If they do not fit in memory, they are made block by block. */
    public long sum(ToLongFunction<PairTable<A>> count) {
        if (store()) {
            return count.applyAsLong(storage.whole());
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

    /** This model with further rewards by pair, which it keeps. */
    public Mdp<S, A> naming(String name, double[] rewards) {
        require(steps().isEmpty(), "the model changes with the step, and takes no named rewards");
        Map<String, double[]> more = new LinkedHashMap<>(namedRewards);
        more.put(name, rewards);
        return new IndexedMdp<>(states, storage, labels, costs, shares, more);
    }

    /** This model with other names or pairs. */
    public <T, B> Mdp<T, B> with(List<T> stateNames, PairStorage<B> pairs) {
        return new IndexedMdp<>(stateNames, pairs, labels, costs, shares, namedRewards);
    }

    /** This model's states and labels, with a process that has at most one pair in each. */
    public Mdp<S, String> chain(Choices chain) {
        return with(
                new PairTable<>(List.of("policy"), new int[chain.pairs()], chain, entered(), /* window= */ null),
                Map.of());
    }

    /** This model's states, labels and pairs, with another process and nothing else. */
    Mdp<S, A> plain(Choices process, int[] entered) {
        return with(
                new PairTable<>(actions(), storage.whole().actionOfPair(), process, entered, /* window= */ null),
                Map.of());
    }

    /** This model with branches that fit its rows. */
    public IndexedMdp<S, A> with(Branches branches) {
        return with(storage.whole().with(branches, List.of()), namedRewards);
    }

    /** The model that is each of some in turn. They have the same states. */
    static <S, A> IndexedMdp<S, A> inSteps(List<IndexedMdp<S, A>> steps) {
        return steps.getFirst()
                .with(
                        PairTable.inSteps(
                                steps.stream().map(step -> step.storage.whole()).toList()),
                        Map.of());
    }

    @Override
    public IndexedMdp<S, A> atStep(int step) {
        return steps().isEmpty() ? this : with(storage.whole().steps().get(step), Map.of());
    }

    private <B> IndexedMdp<S, B> with(PairTable<B> pairs, Map<String, double[]> named) {
        return new IndexedMdp<>(states, new PairStorage<>(pairs), labels, costs, shares, named);
    }

    /** Null if the model is plain, as any is that is not stored. */
    public @Nullable Branches branches() {
        return isStored() ? storage.whole().branches() : null;
    }

    /** One for each of a pair's {@link #branches}. A reward rate counts with what it is expected to bring. */
    public List<Payout<S>> payouts(int pair, Branches branches) {
        NumberedMdp numbered = numbered();
        double[] chances = branches.chances(pair);
        double waiting = branches.rewardRate(pair) == 0 ? 0 : branches.rewardRate(pair) * branches.duration(pair);
        return IntStream.range(0, chances.length)
                .mapToObj(k -> {
                    int branch = branches.first()[pair] + k;
                    int next = numbered.next(pair, branches.place()[branch]);
                    Outcome<S> outcome = new Outcome<>(
                            next == NumberedMdp.NOWHERE ? null : states.get(next),
                            chances[k],
                            branches.place()[branch] >= numbered.steps(pair));
                    return new Payout<>(outcome, waiting + branches.reward(choices(), pair, branch));
                })
                .toList();
    }

    /** This model with other labels. */
    public Mdp<S, A> labelled(Map<String, BitSet> others) {
        return new IndexedMdp<>(states, storage, others, costs, shares, namedRewards);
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
        require(form() == Form.PLAIN && steps().isEmpty(), NOT_IN_BLOCKS);
        PairTable<A> part = storage.part(from, to);
        Window window = Objects.requireNonNull(part.window()).with(part.choices());
        int[] numbers = window.numbers();
        List<S> names = new IndexedList<>(
                () -> numbers.length,
                state -> states.get(numbers[state]),
                state -> Arrays.binarySearch(numbers, states.indexOf(state)));
        return new MdpBlock<>(new IndexedMdp<>(names, new PairStorage<>(part), Map.of(), costs), window);
    }

    /** Whether another stored model has the very same states and pairs, as after a change of rewards. */
    @SuppressWarnings("ReferenceEquality")
    public boolean hasPairsOf(IndexedMdp<S, A> other) {
        return states == other.states
                && actions() == other.actions()
                && storage.whole().actionOfPair() == other.storage.whole().actionOfPair();
    }

    /** The model in numbers. */
    public Choices choices() {
        return storage.whole().choices();
    }

    /** The reward of a pair, as a checkpoint's fingerprint has it. */
    public double plainReward(int pair) {
        double[] plain = storage.whole().plainRewards();
        return (plain == null ? choices().reward : plain)[pair];
    }

    /** What the end states stand for. */
    public int[] entered() {
        return storage.whole().entered();
    }

    /** The action of a state-action pair. */
    public A actionOfPair(int pair) {
        return storage.whole().action(pair);
    }

    /** The same, or null for {@link Choices#NONE}. */
    public @Nullable A actionOrNull(int pair) {
        return pair == Choices.NONE ? null : actionOfPair(pair);
    }

    /** The place in {@link #actions()} of a pair's action. */
    public int actionIndexOfPair(int pair) {
        return storage.whole().actionOfPair()[pair];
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
