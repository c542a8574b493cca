/** The wording that files, the report and the command line share. */
@NullMarked
package dev.howard.io.text;

import org.jspecify.annotations.NullMarked;
