/**
 * Solving, evaluating and improving, and their answers. Start at {@link dev.howard.solve.Solver}. With a discount, to
 * solve is to find the values that satisfy Bellman's equation, and a policy that attains the maximum in it:
 *
 * <pre>{@code v(s) = max over a of [ r(s, a) + discount * sum over s' of p(s' | s, a) v(s') ]}</pre>
 *
 * <p>To evaluate is to find them with a given policy's actions in place of the maximum. See Puterman, <i>Markov Decision
 * Processes</i> (1994), chapter 6.
 */
@NullMarked
package dev.howard.solve;

import org.jspecify.annotations.NullMarked;
