package dev.howard.method;

/**
 * One improvement pass, and the evaluation before it.
 *
 * @param changed the number of states that took another action, or their first
 * @param sweeps the passes that the evaluation made over the policy's transitions; a direct solve counts as one
 * @param residual the most that one more backup would change a value
 * @param bound the proven distance of the values from the optimum; infinite while nothing is proven
 */
public record Round(int changed, long sweeps, double residual, double bound) {}
