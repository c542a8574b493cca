/**
 * Solves {@code v = T v} by {@link dev.howard.iterate.PolicyIteration}, and {@code v(t) = T v(t + 1)} by {@link
 * dev.howard.iterate.BackwardInduction} (Puterman, Markov Decision Processes, sections 6.4 and 4.5). A {@link
 * dev.howard.iterate.Schedule} makes the loop one method or another, a {@link dev.howard.iterate.StoppingRule} ends it, and
 * {@link dev.howard.iterate.ProvenSolver} runs it until a proof succeeds.
 */
@NullMarked
package dev.howard.iterate;

import org.jspecify.annotations.NullMarked;
