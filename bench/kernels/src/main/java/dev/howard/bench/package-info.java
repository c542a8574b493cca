/** How near the kernels come to the memory's bandwidth. Each benchmark's {@code bytes} line is in GB/s. */
@NullMarked
package dev.howard.bench;

import org.jspecify.annotations.NullMarked;
