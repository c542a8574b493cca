package dev.howard.store;

import dev.howard.sparse.Window;

/**
 * Some consecutive states of a model, with the states that they lead to.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param mdp those states as a small model, in which only the block's own have actions
 * @param window the same in numbers
 */
public record MdpBlock<S, A>(IndexedMdp<S, A> mdp, Window window) {}
