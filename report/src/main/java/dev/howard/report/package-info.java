/** An answer as one HTML file that works offline: see {@link dev.howard.report.Report}. */
@NullMarked
package dev.howard.report;

import org.jspecify.annotations.NullMarked;
