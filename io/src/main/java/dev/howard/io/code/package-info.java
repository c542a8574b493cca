/** Models written in Java. */
@NullMarked
package dev.howard.io.code;

import org.jspecify.annotations.NullMarked;
