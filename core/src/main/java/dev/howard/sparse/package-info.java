/** A model as flat arrays, the passes over them, and the threads that run those. Knows numbers, never labels. */
@NullMarked
package dev.howard.sparse;

import org.jspecify.annotations.NullMarked;
