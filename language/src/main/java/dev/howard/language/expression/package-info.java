/** Typed expressions over the variables of a state, and their translation to bytecode. */
@NullMarked
package dev.howard.language.expression;

import org.jspecify.annotations.NullMarked;
