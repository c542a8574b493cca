/** The command line: options in, a call to the library, output. */
@NullMarked
package dev.howard.cli;

import org.jspecify.annotations.NullMarked;
