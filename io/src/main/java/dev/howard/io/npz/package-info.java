/** NumPy archives. */
@NullMarked
package dev.howard.io.npz;

import org.jspecify.annotations.NullMarked;
