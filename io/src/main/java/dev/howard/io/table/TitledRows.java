package dev.howard.io.table;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** Rows whose titles are known apart from them. Those come first, as row 0. */
abstract class TitledRows implements RowSource {
    /** The columns that will be looked at. */
    final BitSet wanted = new BitSet();

    /** The number of the next row. */
    long row;

    abstract List<String> titles();

    /** Adds rows until the batch is full, and says whether more may follow. */
    abstract boolean addRows(Cells batch) throws IOException;

    @Override
    public final void prepare(int headerLine, BitSet read) {
        wanted.or(read);
    }

    @Override
    public final boolean fill(Cells batch) throws IOException {
        batch.clear();
        if (row > 0) {
            return addRows(batch);
        }
        batch.open(row++);
        titles().forEach(batch::add);
        batch.keep();
        // A search for the header wants no more.
        return !wanted.isEmpty();
    }
}
