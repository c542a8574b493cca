package dev.howard.io.table;

import dev.howard.io.base.ReadAhead;
import java.io.Closeable;

/** The rows of a file, a batch at a time. */
interface RowSource extends ReadAhead.Filler<Cells>, Closeable {}
