package dev.howard.model;

import dev.howard.store.ArrayModels;
import dev.howard.store.IndexedMdp;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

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
    public abstract List<S> states();

    /**
     * The number of a state.
     *
     * @throws ModelException if the model has no such state
     */
    public abstract int indexOf(S state);

    /** The actions of all states together. */
    public abstract List<A> actions();

    /** The actions of a state: none if it is terminal. */
    public abstract List<A> actions(S state);

    /** Whether a state has no actions, and so is worth 0. */
    public abstract boolean isTerminal(S state);

    /** Whether its rewards are costs, which an {@link Objective} minimises unless it says otherwise. */
    public abstract boolean hasCosts();

    /** This model by numbers, for code that reads all of it and must be fast. */
    public NumberedMdp numbered() {
        return new NumberedMdp(IndexedMdp.of(this));
    }

    /** The number of state-action pairs. If the model is not stored, counting takes a pass over it. */
    public abstract long pairCount();

    /** The number of outcomes of all pairs together. If the model is not stored, counting takes a pass over it. */
    public abstract long transitionCount();

    /** Whether all transitions are in memory now. Only those of a model in code may not be. */
    public abstract boolean isStored();

    /**
     * Stores the transitions of a model in code if they fit, as its first use would, and says whether they are stored.
     *
     * @throws ModelException if the model is not valid
     */
    public abstract boolean store();

    /**
     * This model in code, with a limit on the memory that its transitions take while it is solved: by default, two fifths
     * of the heap. Those beyond it are made again whenever they are needed. Any other model stays as it is.
     */
    public abstract Mdp<S, A> within(long bytes);

    /** The expected reward of an action, or its cost if the model was given costs. */
    public abstract double reward(S state, A action);

    /** What an action may lead to. The probabilities are positive and sum to 1. */
    public abstract List<Outcome<S>> outcomes(S state, A action);

    /**
     * The outcomes of an action with their rewards. A next state comes more than once if its rewards were given so. Unless
     * the model {@linkplain #keepsPayouts keeps them}, each has the action's expected reward.
     */
    public abstract List<Payout<S>> payouts(S state, A action);

    /** False if more than about two million outcomes had rewards of their own, so that only expectations were kept. */
    public abstract boolean keepsPayouts();

    /** Whether the reward of any action depends on its outcome. */
    public abstract boolean hasPayouts();

    /** The states that are labelled {@value #START}, each as many times as it counts; none if the model has no start. */
    public abstract List<S> starts();

    /** The names of the sets of states that {@link #select} knows. */
    public abstract Set<String> labels();

    /**
     * The numbers of the states that carry a label or, failing that, of the one state that is written so.
     *
     * @throws ModelException if there is neither
     */
    public abstract BitSet select(String labelOrState);

    /**
     * This model with other rewards, which are copied. The two share their transitions, and what a solve finds out about
     * their graph. The numbers are costs if this model {@linkplain #hasCosts has costs}. They replace the rewards of single
     * outcomes too, and the {@linkplain #rewardNames named rewards} stay. It needs the whole model in memory.
     *
     * @param byPair in the order of {@link #numbered()}: state by state, and in a state as in {@link #actions(Object)}
     * @throws ModelException unless there is one finite number for each pair
     */
    public abstract Mdp<S, A> withRewards(double[] byPair);

    /**
     * The same, with rewards from a function, which is called once for each pair. If the model is too large to {@linkplain
     * #store store}, it is instead called whenever the {@link Dynamics} are, and from several threads.
     */
    public abstract Mdp<S, A> withRewards(ToDoubleBiFunction<? super S, ? super A> reward);

    /**
     * The same, with some of its {@linkplain #rewardNames named rewards}.
     *
     * @throws ModelException if it has none of that name
     */
    public abstract Mdp<S, A> withRewards(String name);

    /**
     * The names that {@link #withRewards(String)} knows: those that were {@linkplain #withNamedRewards(String, double[])
     * added}; {@value #STEPS}; and the labels, each of which earns 1 for a step from one of its states. Where two share a
     * name, it means the first of these.
     */
    public abstract Set<String> rewardNames();

    /**
     * This model with further rewards under a name, in place of any that had it. They are given as for {@link
     * #withRewards(double[])}, and count only once they are {@linkplain #withRewards(String) chosen}.
     */
    public abstract Mdp<S, A> withNamedRewards(String name, double[] byPair);

    /** The same, from a function that is called once for each pair. It too needs the whole model in memory. */
    public abstract Mdp<S, A> withNamedRewards(String name, ToDoubleBiFunction<? super S, ? super A> reward);

    /**
     * The same model under other names, which must be distinct. It shares the transitions, but nothing that earlier solves
     * found out about them.
     *
     * @param stateNames by number. A stored model copies them. Any other keeps the list, which must then never change,
     *     and whose {@code indexOf} should be fast
     */
    public abstract <T, B> Mdp<T, B> renamed(List<T> stateNames, Function<? super A, ? extends B> actionName);

    @Override
    public String toString() {
        return "Mdp[" + states().size() + " states" + (isStored() ? ", " + pairCount() + " state-action pairs]" : "]");
    }
}
