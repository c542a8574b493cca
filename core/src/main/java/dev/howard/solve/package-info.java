/** Solving, evaluating and improving, and their answers. Start at {@link dev.howard.solve.Solver}. */
@NullMarked
package dev.howard.solve;

import org.jspecify.annotations.NullMarked;
