package dev.howard.io.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Sheet;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes delimited text that is safe to open in a spreadsheet. A cell that would be run as a formula gets an apostrophe
 * in front, which howard's reader takes off again.
 */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@";
    private static final Pattern NUMBER = Pattern.compile("[-+]\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

    private Csv() {}

    /** Writes a sheet. */
    public static void write(Sheet sheet, Writer out, char separator) throws IOException {
        CsvWriter writer = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .build(out);
        writer.writeRecord(sheet.columns());
        sheet.rows().forEach(row -> {
            String[] cells = new String[row.size()];
            Arrays.setAll(cells, k -> cell(row.get(k)));
            writer.writeRecord(cells);
        });
        writer.flush();
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof String text) {
            return isGuarded(text.toCharArray(), 0, text.length())
                            && !NUMBER.matcher(text).matches()
                    ? "'" + text
                    : text;
        }
        return value instanceof Double number ? Numerals.format(number) : Objects.toString(value, "");
    }

    /** Whether the text is any number of apostrophes and then the start of a formula. */
    static boolean isGuarded(char[] text, int from, int to) {
        int k = from;
        while (k < to && (text[k] == '\'' || text[k] <= ' ')) {
            k++;
        }
        return k < to && FORMULA_STARTS.indexOf(text[k]) >= 0;
    }
}
