/** What readers take and give, whatever the format. */
@NullMarked
package dev.howard.io.data;

import org.jspecify.annotations.NullMarked;
