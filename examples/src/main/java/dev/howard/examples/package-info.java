/** Textbook and field models. Each is one page on the public API, made to be copied. */
@NullMarked
package dev.howard.examples;

import org.jspecify.annotations.NullMarked;
