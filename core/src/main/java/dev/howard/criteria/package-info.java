/** Each criterion, turned into problems that the one loop solves. */
@NullMarked
package dev.howard.criteria;

import org.jspecify.annotations.NullMarked;
