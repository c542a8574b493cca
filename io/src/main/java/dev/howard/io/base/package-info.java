/** What all formats share: opening files, numbers and names. */
@NullMarked
package dev.howard.io.base;

import org.jspecify.annotations.NullMarked;
