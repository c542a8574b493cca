package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import java.io.IOException;
import java.util.Arrays;

/**
 * The part of reading a table that needs no earlier row, and so can run ahead: it splits the rows, drops blank ones, and
 * parses the plain numbers of some columns. It refuses no cell; that is left to {@link Table}.
 */
final class Batches implements ReadAhead.Filler<Cells> {
    private final RowSource rows;
    private final int[] columns;

    Batches(RowSource rows, int[] numericColumns) {
        this.rows = rows;
        this.columns = numericColumns;
    }

    @Override
    public boolean fill(Cells batch) throws IOException {
        // Made by the thread that writes to them, or they might share a cache line with what the other writes.
        Numerals[] numerals = new Numerals[columns.length];
        Arrays.setAll(numerals, k -> new Numerals());
        batch.clear();
        while (rows.next(batch)) {
            if (!batch.isBlankFrom(0) && !keep(batch, numerals)) {
                return true;
            }
        }
        return false;
    }

    private boolean keep(Cells batch, Numerals[] numerals) {
        for (int k = 0; k < columns.length; k++) {
            if (columns[k] < batch.count) {
                double value = numerals[k].plain(batch.text, batch.from(columns[k]), batch.to(columns[k]));
                batch.setPlain(columns[k], value, numerals[k].places());
            }
        }
        return batch.keep();
    }
}
