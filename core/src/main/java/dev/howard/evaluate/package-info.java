/**
 * Solvers for the linear system of one policy, {@code x = b + discount * P x} (Saad, Iterative Methods for Sparse Linear
 * Systems). They may be inexact, or fail, since no bound rests on them. Start at {@link dev.howard.evaluate.Evaluator}, and
 * {@code AdaptiveEvaluator} for the default.
 */
@NullMarked
package dev.howard.evaluate;

import org.jspecify.annotations.NullMarked;
