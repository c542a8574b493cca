/** Compiles models that are written in Java, sets their parameters, and names their states. */
@NullMarked
package dev.howard.io.code;

import org.jspecify.annotations.NullMarked;
