/** JSON: answers, and Gymnasium's transition table. */
@NullMarked
package dev.howard.io.json;

import org.jspecify.annotations.NullMarked;
