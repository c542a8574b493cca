/** The ways to run a solve, and the record of how it went. */
@NullMarked
package dev.howard.method;

import org.jspecify.annotations.NullMarked;
