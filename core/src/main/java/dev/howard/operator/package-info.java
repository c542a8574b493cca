/**
 * The Bellman operator, {@code (T v)(s) = max over a of r(s, a) + discount * sum over t of P(t | s, a) v(t)}, and that of a
 * policy, which has the policy's action in place of the maximum (Puterman, Markov Decision Processes, chapter 6). Start at
 * {@link dev.howard.operator.BellmanOperator}.
 */
@NullMarked
package dev.howard.operator;

import org.jspecify.annotations.NullMarked;
