/**
 * What follows from which transitions have {@code P(t | s, a) > 0}, whatever their probabilities: components, end components,
 * and what may or must be reached (Baier and Katoen, Principles of Model Checking, section 10.6). Nothing here recurses. Start at
 * {@link dev.howard.graph.Reachability}.
 */
@NullMarked
package dev.howard.graph;

import org.jspecify.annotations.NullMarked;
