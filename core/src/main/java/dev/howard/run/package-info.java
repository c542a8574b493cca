/** What all the work of one solve shares: its method, its threads, the caller's limits, and the record of its rounds. */
@NullMarked
package dev.howard.run;

import org.jspecify.annotations.NullMarked;
