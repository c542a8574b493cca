/** Tables: CSV, TSV, Excel and Parquet. */
@NullMarked
package dev.howard.io.table;

import org.jspecify.annotations.NullMarked;
