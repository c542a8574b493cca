/** Long solves that survive being killed. */
@NullMarked
package dev.howard.io.checkpoint;

import org.jspecify.annotations.NullMarked;
