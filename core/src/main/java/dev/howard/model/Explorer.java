package dev.howard.model;

import java.util.Collection;
import java.util.function.Predicate;

/**
 * An {@link Exploration} whose dynamics come first, and whose states come last.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Explorer<S, A> {
    /** The default for {@link #maxStates}. */
    public static final int MAX_STATES = 20_000_000;

    private final Dynamics<S, A> dynamics;
    private final Exploration<S> exploration = new Exploration<>();

    Explorer(Dynamics<S, A> dynamics) {
        this.dynamics = dynamics;
    }

    /** Names the states that pass a test, so that an objective may take them as its target. */
    public Explorer<S, A> label(String name, Predicate<? super S> test) {
        exploration.label(name, test);
        return this;
    }

    /** Sets how many states may be found before the model is refused as endless. */
    public Explorer<S, A> maxStates(int limit) {
        exploration.maxStates(limit);
        return this;
    }

    /** Calls the dynamics from one thread at a time, for those that are not safe to share. */
    public Explorer<S, A> sequential() {
        exploration.sequential();
        return this;
    }

    /** Says that the rewards are costs: they are minimised, and it is plus infinity that removes an action. */
    public Explorer<S, A> costs() {
        exploration.costs();
        return this;
    }

    /**
     * Explores from start states, which get the first numbers and the label {@value Mdp#START}.
     *
     * @throws ModelException if the model is not valid, or has too many states
     */
    public Mdp<S, A> explore(Collection<? extends S> starts) {
        return exploration.from(starts).build(dynamics);
    }

    /** The model of all states of a space: see {@link Mdp#over}. */
    public Mdp<S, A> over(Space<S> space) {
        return exploration.over(space).build(dynamics);
    }
}
