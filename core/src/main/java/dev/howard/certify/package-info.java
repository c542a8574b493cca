/** The proofs. Each takes any vector of values, however it was found, and allows for rounding. */
@NullMarked
package dev.howard.certify;

import org.jspecify.annotations.NullMarked;
