/** Guarded commands and properties, as both front ends give them. */
@NullMarked
package dev.howard.language.program;

import org.jspecify.annotations.NullMarked;
