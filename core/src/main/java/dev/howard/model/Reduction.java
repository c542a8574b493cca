package dev.howard.model;

import dev.howard.store.IndexedMdp;
import dev.howard.store.TimeReductions;

/**
 * A model without durations, rates or discounts of its own, and an objective, that give each policy the values that it has in
 * another. The states and the pairs are the same.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public record Reduction<S, A>(Mdp<S, A> mdp, Objective objective) {
    /**
     * What is solved in place of a model: itself, unless it has one of those forms. Of a model with steps it is the first step.
     *
     * @throws ModelException if the objective has no meaning for the model
     */
    public static <S, A> Reduction<S, A> of(Mdp<S, A> mdp, Objective objective) {
        return switch (mdp.form()) {
            case PLAIN, INTERVALS -> new Reduction<>(mdp, objective);
            case DURATIONS, RATES, DISCOUNTS -> TimeReductions.of(IndexedMdp.of(mdp), objective);
        };
    }
}
