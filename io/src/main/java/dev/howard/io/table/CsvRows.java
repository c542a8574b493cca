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
import org.jspecify.annotations.Nullable;

/** The rows of delimited text. No string is made for a cell. */
final class CsvRows extends AbstractBaseCsvCallbackHandler<Cells> implements RowSource {
    private static final int MAX_CELL_LENGTH = 1 << 20;

    private final CsvReader<Cells> reader;
    private final Iterator<Cells> rows;
    private final boolean spaced;
    private Cells cells = new Cells();
    private boolean unlimited;

    CsvRows(Reader text, char separator, boolean padded) {
        spaced = separator == ' ';
        reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(padded && !spaced)
                .maxBufferSize(MAX_CELL_LENGTH)
                .build(this, text);
        rows = reader.iterator();
    }

    @Override
    public boolean fill(Cells batch) {
        batch.clear();
        cells = batch;
        return parse();
    }

    /** Puts all rows into a batch, however full. */
    void addAll(Cells batch) {
        cells = batch;
        unlimited = true;
        parse();
        // The parser begins a row to find that there is none.
        batch.lines = batch.line - 1L;
    }

    /** Returns true at a full batch, and false at the end. */
    private boolean parse() {
        try {
            return rows.hasNext() && rows.next() != null;
        } catch (CsvParseException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof ModelException fault ? fault : new Malformed(cells.line, cause);
        }
    }

    /** Text that this parser cannot split into cells. */
    static final class Malformed extends ModelException {
        private static final long serialVersionUID = 1L;

        private final long line;

        Malformed(long line, Throwable cause) {
            super(
                    "line " + line + ": a quote is misplaced or never closed, or a cell is over " + MAX_CELL_LENGTH
                            + " characters long; put quotes round whole cells, and double those inside",
                    cause);
            this.line = line;
        }

        /** The same fault, in text that has so many lines before it. */
        Malformed after(long lines) {
            return new Malformed(lines + line, this);
        }
    }

    @Override
    protected void handleBegin(long line) {
        cells.open(line);
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
        if (length > 0 && isOrdinary(text[offset]) && isOrdinary(text[offset + length - 1])) {
            cells.addTrimmed(text, offset, offset + length);
            if (quoted || (text[offset] > '9' && length <= Spelling.MAX_MISSING_LENGTH)) {
                mark(quoted);
            }
        } else if (length > 0 || quoted || !spaced) {
            // Where spaces separate, a run of them separates two cells only.
            addUnusual(text, offset, offset + length, quoted);
            mark(quoted);
        }
    }

    private void mark(boolean quoted) {
        int cell = cells.count - 1;
        if (quoted) {
            cells.markQuoted();
        } else if (!cells.isBlank(cell) && Spelling.isMissing(cells.text, cells.from(cell), cells.to(cell))) {
            cells.markMissing();
        }
    }

    private void addUnusual(char[] text, int from, int to, boolean quoted) {
        boolean guarded = to - from > 1 && text[from] == '\'' && Csv.isGuarded(text, from, to);
        cells.add(text, guarded ? from + 1 : from, to);
        int cell = cells.count - 1;
        if (!quoted && !cells.isBlank(cell) && text[from] == ' ' && cells.text[cells.from(cell)] == '"') {
            throw new Malformed(cells.line, new IllegalArgumentException("a space before a quote"));
        }
    }

    /** Neither a space of any kind nor an apostrophe. */
    private static boolean isOrdinary(char c) {
        return c > '\'' && c != '\u00A0';
    }

    @Override
    protected @Nullable Cells buildRecord() {
        cells.keep();
        return !unlimited && cells.isFull() ? cells : null;
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
