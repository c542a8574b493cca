/**
 * The best policy within limits, as a layer above the solver. A policy's expectations are linear in its occupancy, the
 * visits to each state-action pair, so the problem is a linear program (Altman, Constrained Markov Decision Processes, 1999).
 * It is solved by column generation: each column is a policy that is best at some prices for the limits.
 */
@NullMarked
package dev.howard.budget;

import org.jspecify.annotations.NullMarked;
