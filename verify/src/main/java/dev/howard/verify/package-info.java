/**
 * Checks a certificate against a model, so that an answer need not rest on the solver. Start at {@link
 * dev.howard.verify.Verifier}. It sees the model through its public methods alone, and shares no code with the solver.
 *
 * <p>The Bellman operator {@code T} is monotone. So with a discount below 1, {@code T u <= u} proves that {@code u} is an upper
 * bound on the optimum, and {@code l <= T_policy l} that the policy earns at least {@code l}. Without a discount, ranks must
 * also show where the process can stay for ever.
 * Witnesses with ranks follow Chatterjee and others, "Fixed point certificates for reachability and expected rewards in
 * MDPs", TACAS 2025.
 */
@NullMarked
package dev.howard.verify;

import org.jspecify.annotations.NullMarked;
