package dev.howard.io.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.Reader;
import java.util.Iterator;
import java.util.Objects;

/** The rows of delimited text. No string is made for a cell. */
final class CsvRows extends AbstractBaseCsvCallbackHandler<Cells> implements RowSource {
    private static final int LONGEST_CELL = 1 << 20;

    private final CsvReader<Cells> reader;
    private final Iterator<Cells> rows;
    private Cells cells = new Cells();

    CsvRows(Reader text, char separator, boolean padded) {
        reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(padded)
                .maxBufferSize(LONGEST_CELL)
                .build(this, text);
        rows = reader.iterator();
    }

    @Override
    public boolean next(Cells into) {
        // A store for each row would keep taking this cache line from the thread that uses the rows.
        if (cells != into) {
            cells = into;
        }
        try {
            return rows.hasNext() && rows.next() != null;
        } catch (CsvParseException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof ModelException fault ? fault : new Malformed(into.line, cause);
        }
    }

    /** Text that this parser cannot split into cells. */
    static final class Malformed extends ModelException {
        private static final long serialVersionUID = 1L;

        Malformed(int line, Throwable cause) {
            super(
                    "line " + line + ": a quote is misplaced or never closed, or a cell is over " + LONGEST_CELL
                            + " characters long; put quotes round whole cells, and double those inside",
                    cause);
        }
    }

    @Override
    protected void handleBegin(long line) {
        cells.open(line);
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
        int end = offset + length;
        cells.add(
                text,
                length > 1 && text[offset] == '\'' && Csv.isGuarded(text, offset, end) ? offset + 1 : offset,
                end);
        if (!quoted
                && length > 1
                && text[offset] == ' '
                && !cells.isBlank(index)
                && cells.text[cells.from(index)] == '"') {
            throw new Malformed(cells.line, new IllegalArgumentException("a space before a quote"));
        }
    }

    @Override
    protected Cells buildRecord() {
        return cells;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
