package dev.howard.solve;

/**
 * How far backward induction has got. Its numbers are by state, in the solver's own units, and mean something only for the model
 * and the objective that they were found for.
 *
 * @param step the bounds are on the values from this step on
 * @param finalValues those that it began with
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Milestone(int step, double[] finalValues, double[] lower, double[] upper) {}
