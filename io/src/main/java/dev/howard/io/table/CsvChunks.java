package dev.howard.io.table;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;

/**
 * Delimited text, cut at line breaks into chunks that threads split side by side. A cut inside a quoted cell leaves a
 * quote unclosed, so it is never misread: it is {@link CsvRows.Malformed}, and the text must be read in one piece.
 */
final class CsvChunks implements RowSource {
    /** Chunks grow from the one length to the other, so that a small file costs little. */
    private static final int FIRST_CHUNK_LENGTH = 1 << 14;

    private static final int MAX_CHUNK_LENGTH = 1 << 18;

    private final Reader text;
    private final char separator;
    private int length = FIRST_CHUNK_LENGTH;

    /** What followed the last chunk's last line break. */
    private char[] rest = {};

    CsvChunks(Reader text, char separator) {
        this.text = text;
        this.separator = separator;
    }

    @Override
    public boolean fill(Cells batch) throws IOException {
        batch.clear();
        if (rest.length == MAX_CHUNK_LENGTH) {
            throw new CsvRows.Malformed(0, new IllegalArgumentException("a line is longer than a chunk"));
        }
        char[] chunk = batch.text.length < length ? new char[length] : batch.text;
        batch.text = chunk;
        System.arraycopy(rest, 0, chunk, 0, rest.length);
        for (int end = rest.length; end < length; ) {
            int count = text.read(chunk, end, length - end);
            if (count < 0) {
                batch.unsplit = end;
                return false;
            }
            end += count;
        }
        batch.unsplit = afterLastBreak(chunk, length);
        rest = Arrays.copyOfRange(chunk, batch.unsplit, length);
        length = Math.min(MAX_CHUNK_LENGTH, 2 * length);
        return true;
    }

    /** The cells are written over the chunk, always behind the place that the parser has come to. */
    @Override
    public void finish(Cells batch) throws IOException {
        try (CsvRows rows = new CsvRows(new CharArrayReader(batch.text, 0, batch.unsplit), separator, false)) {
            rows.addAll(batch);
        }
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    /** A carriage return at the very end may be half of a break. */
    private static int afterLastBreak(char[] chunk, int length) {
        int end = chunk[length - 1] == '\r' ? length - 1 : length;
        while (end > 0 && chunk[end - 1] != '\n' && chunk[end - 1] != '\r') {
            end--;
        }
        return end;
    }
}
