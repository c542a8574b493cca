/** Saves the policy and the values of a long solve from time to time, and goes on from them after it was killed. */
@NullMarked
package dev.howard.io.checkpoint;

import org.jspecify.annotations.NullMarked;
