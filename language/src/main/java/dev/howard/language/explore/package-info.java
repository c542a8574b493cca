/** Finds the states of a program, on all cores, and gives them to the builder. */
@NullMarked
package dev.howard.language.explore;

import org.jspecify.annotations.NullMarked;
