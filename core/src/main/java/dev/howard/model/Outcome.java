package dev.howard.model;

import org.jspecify.annotations.Nullable;

/**
 * One result of an action.
 *
 * @param next where it leads; null if it ends the process in no state in particular
 * @param probability its chance
 * @param terminal whether the process ends with it
 * @param <S> the type of states
 */
public record Outcome<S>(@Nullable S next, double probability, boolean terminal) {}
