package dev.howard.io.table;

import dev.howard.io.base.ReadAhead;
import java.io.Closeable;
import java.util.BitSet;
import java.util.OptionalLong;

/** The rows of a file, a batch at a time. */
interface RowSource extends ReadAhead.Filler<Cells>, Closeable {
    /** Whether the rows are lines of delimited text. */
    default boolean isText() {
        return false;
    }

    /** Is told, before the first batch, the line of the header and the only columns that will be looked at below it, and those that hold whole names. */
    default void prepare(int headerLine, BitSet columns, int[] names) {}

    /** How many rows the file says it has, if it does. */
    default OptionalLong statedRows() {
        return OptionalLong.empty();
    }
}
