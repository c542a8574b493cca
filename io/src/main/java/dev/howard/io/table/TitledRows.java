package dev.howard.io.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Rows that are stored by column, and whose titles are known apart from them. Those come first, as row 0. */
abstract class TitledRows implements RowSource {
    /** So many rows of cells stay in the cache while their columns are filled. */
    private static final int ROWS_PER_BATCH = 1 << 11;

    /** The columns that will be looked at, and those that hold whole names. */
    final BitSet wanted = new BitSet();

    final BitSet named = new BitSet();

    /** The number of the next row. */
    private long row;

    abstract List<String> titles();

    /** How many rows can be read now, in every column; 0 at the end. */
    abstract long available() throws IOException;

    /** Adds the next so many values of a column that is wanted to a grid. */
    abstract void addColumn(int column, int rows, Cells grid) throws IOException;

    /** Is told that all columns have moved on by so many rows. */
    abstract void advance(int rows);

    @Override
    public final void prepare(int headerLine, BitSet read, int[] names) {
        wanted.or(read);
        Arrays.stream(names).forEach(named::set);
    }

    @Override
    public final boolean fill(Cells batch) throws IOException {
        batch.clear();
        if (row == 0) {
            batch.open(row++);
            titles().forEach(batch::add);
            batch.keep();
            // A search for the header wants no more.
            return !wanted.isEmpty();
        }
        int rows = (int) Math.min(ROWS_PER_BATCH, available());
        // The cells past the last are blank anyway.
        batch.openGrid(rows, wanted.length());
        for (int column = 0; rows > 0 && column < wanted.length(); column++) {
            if (wanted.get(column)) {
                addColumn(column, rows, batch);
            } else {
                addConstant("", column, rows, batch);
            }
        }
        batch.keepGrid(rows, row);
        advance(rows);
        row += rows;
        return available() > 0;
    }

    static void addConstant(String text, int column, int rows, Cells grid) {
        for (int row = 0; row < rows; row++) {
            grid.moveTo(row, column);
            grid.add(text);
        }
    }
}
