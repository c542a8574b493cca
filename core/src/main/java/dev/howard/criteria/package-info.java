/**
 * Each criterion, reduced to one of the equations of {@link dev.howard.sparse.ProblemKind}. A total reward or a probability
 * becomes a shortest path problem once graph analysis has removed what is infinite, certain or idle (de Alfaro, Formal
 * Verification of Probabilistic Systems, 1997). An average is one gain for each end component, and then a shortest path to the
 * best. Start at {@link dev.howard.criteria.Task}.
 */
@NullMarked
package dev.howard.criteria;

import org.jspecify.annotations.NullMarked;
