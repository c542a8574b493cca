package dev.howard.io.table;

import java.io.Closeable;
import java.io.IOException;

/** The rows of a file, one after another. */
interface RowSource extends Closeable {
    /** Makes the next row the current one of the cells, or returns false. */
    boolean next(Cells cells) throws IOException;
}
