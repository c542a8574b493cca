/**
 * What is to be solved, in the user's own types: a Markov decision process, an objective, and policies. An {@link
 * dev.howard.model.Mdp} has finitely many states s, each with some actions a, and for each such pair a reward r(s, a) and
 * the probabilities p(s' | s, a) of the next states. See Puterman, <i>Markov Decision Processes</i> (1994), chapter 2.
 */
@NullMarked
package dev.howard.model;

import org.jspecify.annotations.NullMarked;
