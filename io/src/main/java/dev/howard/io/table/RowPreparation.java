package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.ReadAhead;
import java.io.IOException;
import java.util.Arrays;

/**
 * The part of reading a table that needs no earlier row, and so can run ahead: it splits the rows, parses the plain numbers
 * of some columns, and finds the keys of the names in others. It refuses no cell; that is left to {@link Table}.
 */
final class RowPreparation implements ReadAhead.Filler<Cells> {
    private final RowSource rows;
    private final int[] names;
    private final int[] numbers;

    RowPreparation(RowSource rows, int[] nameColumns, int[] numericColumns) {
        this.rows = rows;
        this.names = nameColumns;
        this.numbers = numericColumns;
    }

    @Override
    public boolean fill(Cells batch) throws IOException {
        return rows.fill(batch);
    }

    @Override
    public void finish(Cells batch) throws IOException {
        try {
            rows.finish(batch);
        } finally {
            Arrays.stream(names).forEach(batch::noteKeys);
            Arrays.stream(numbers).forEach(column -> batch.noteNumbers(column, new Numerals()));
        }
    }
}
