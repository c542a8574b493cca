/** The service by which the command line finds {@code howard-spark}, and so needs no Spark unless it is asked for. */
@NullMarked
package dev.howard.io.remote;

import org.jspecify.annotations.NullMarked;
