/** The one loop of evaluation and improvement, and what drives it until its answer is proven. */
@NullMarked
package dev.howard.iterate;

import org.jspecify.annotations.NullMarked;
