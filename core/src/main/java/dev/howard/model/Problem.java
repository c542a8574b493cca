package dev.howard.model;

/**
 * A model as code, with its objective. The command line runs a source file whose class implements this, and sets the
 * class's public fields from {@code --set name=value}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public interface Problem<S, A> {
    /** Builds the model. */
    Mdp<S, A> mdp();

    /** What to optimise. */
    Objective objective();
}
