package dev.howard.model;

/**
 * One result of an action, with the reward that comes with it.
 *
 * @param outcome where it leads, and its chance
 * @param reward all that the step then earns, or costs if the model was given costs
 * @param <S> the type of states
 */
public record Payout<S>(Outcome<S> outcome, double reward) {}
