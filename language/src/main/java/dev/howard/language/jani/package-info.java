/** Reads JANI. */
@NullMarked
package dev.howard.language.jani;

import org.jspecify.annotations.NullMarked;
