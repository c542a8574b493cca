/** What follows from which transitions exist, whatever their probabilities. Nothing here recurses. */
@NullMarked
package dev.howard.graph;

import org.jspecify.annotations.NullMarked;
