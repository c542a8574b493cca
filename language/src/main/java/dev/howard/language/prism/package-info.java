/** Reads the PRISM language. */
@NullMarked
package dev.howard.language.prism;

import org.jspecify.annotations.NullMarked;
