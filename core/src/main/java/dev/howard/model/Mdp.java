package dev.howard.model;

import dev.howard.store.ArrayModels;
import dev.howard.store.IndexedMdp;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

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

    /** Models come from the static methods. */
    protected Mdp() {}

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
        return new NumberedMdp(IndexedMdp.of(this).stored());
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
     * The same model under other names, which must be distinct.
     *
     * @param stateNames by number; its {@code indexOf} should be fast
     */
    public abstract <T, B> Mdp<T, B> renamed(List<T> stateNames, Function<? super A, ? extends B> actionName);

    @Override
    public String toString() {
        return "Mdp[" + states().size() + " states" + (isStored() ? ", " + pairCount() + " state-action pairs]" : "]");
    }
}
