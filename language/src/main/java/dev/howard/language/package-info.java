/** Models in the PRISM language and in JANI, and their properties. Start at {@link dev.howard.language.Specification}. */
@NullMarked
package dev.howard.language;

import org.jspecify.annotations.NullMarked;
