package dev.howard.io.table;

import dev.howard.io.base.ReadAhead;
import java.io.Closeable;
import java.util.OptionalLong;

/** The rows of a file, a batch at a time. */
interface RowSource extends ReadAhead.Filler<Cells>, Closeable {
    /** How many rows the file says it has, if it does. */
    default OptionalLong statedRows() {
        return OptionalLong.empty();
    }
}
