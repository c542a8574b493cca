/** The way in and out: reads and writes models, policies and answers, in the format that a file's name says. */
@NullMarked
package dev.howard.io;

import org.jspecify.annotations.NullMarked;
