/** Reads and writes NumPy archives, with the arrays of QuantEcon or of pymdptoolbox. */
@NullMarked
package dev.howard.io.npz;

import org.jspecify.annotations.NullMarked;
