package dev.howard.model;

import dev.howard.sparse.Window;

/**
 * For howard's own packages: some consecutive states of a model, with the states that they lead to.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param mdp those states as a small model, in which only the block's own have actions
 * @param window the same in numbers
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"})
public record Block<S, A>(Mdp<S, A> mdp, Window window) {}
