/**
 * What is asked after a solve: why this action ({@link dev.howard.analyze.Explanation}), where the process spends its time
 * ({@link dev.howard.analyze.Visits}), what today's policy loses ({@link dev.howard.analyze.Comparison}), how much luck
 * matters ({@link dev.howard.analyze.Simulation}), and what if the model were another ({@link dev.howard.analyze.Sweep}).
 */
@NullMarked
package dev.howard.analyze;

import org.jspecify.annotations.NullMarked;
