/** Probability laws for models written as code. */
@NullMarked
package dev.howard.laws;

import org.jspecify.annotations.NullMarked;
