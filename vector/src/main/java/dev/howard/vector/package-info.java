/** Kernels on the incubating Vector API. Core finds them as a service, and gives the same bits without them. */
@NullMarked
package dev.howard.vector;

import org.jspecify.annotations.NullMarked;
