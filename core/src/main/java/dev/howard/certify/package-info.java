/**
 * The proofs. All rest on the Bellman operator being monotone: if {@code T u <= u} then {@code u} lies above the optimum, and if
 * a policy's backup does not lower {@code l}, then {@code l} lies below what it earns (Puterman, Markov Decision Processes,
 * theorem 6.2.2). Each takes any values, however they were found, and allows for rounding.
 *
 * <p>In the order in which they are tried: {@link dev.howard.certify.UniformBounds}, {@link dev.howard.certify.StateBounds} and
 * {@link dev.howard.certify.WideBounds}. {@link dev.howard.certify.OutwardRounding} serves a finite horizon, and a
 * process without cycles.
 */
@NullMarked
package dev.howard.certify;

import org.jspecify.annotations.NullMarked;
