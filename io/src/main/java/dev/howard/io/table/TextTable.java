package dev.howard.io.table;

import dev.howard.io.base.Mixture;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Summary;
import dev.howard.io.text.Wording;
import dev.howard.solve.Estimate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a sheet in aligned columns, for people. */
public final class TextTable {
    private static final MathContext SHARE = new MathContext(3);

    /** One long name must not push every row apart. */
    private static final int MAX_COLUMN_WIDTH = 40;

    private TextTable() {}

    /** Columns whose names end in lower and upper are rounded outwards, so that bounds stay true. */
    public static void write(Sheet sheet, Writer out) throws IOException {
        int[] widths = sheet.columns().stream().mapToInt(String::length).toArray();
        sheet.rows()
                .forEach(row -> Arrays.setAll(
                        widths,
                        k -> Math.max(
                                widths[k],
                                Math.min(
                                        MAX_COLUMN_WIDTH,
                                        cell(row.get(k), sheet.columns().get(k)).length()))));
        Consumer<List<? extends @Nullable Object>> print = row -> {
            StringBuilder line = new StringBuilder();
            for (int k = 0; k < widths.length; k++) {
                String cell = cell(row.get(k), sheet.columns().get(k));
                String padding = " ".repeat(Math.max(0, widths[k] - cell.length()));
                line.append(Number.class.isAssignableFrom(sheet.types().get(k)) ? padding + cell : cell + padding)
                        .append("  ");
            }
            try {
                out.write(line.toString().stripTrailing() + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        print.accept(sheet.columns());
        sheet.rows().forEach(print::accept);
        out.flush();
    }

    /** A value as a column of that name shows it. */
    public static String cell(@Nullable Object value, String column) {
        if (value instanceof Estimate estimate) {
            return Summary.describe(estimate);
        }
        if (value instanceof Mixture mixture) {
            return printable(mixture.shares().entrySet().stream()
                    .map(share -> share.getKey() + " " + new BigDecimal(share.getValue(), SHARE).stripTrailingZeros())
                    .collect(Collectors.joining(" | ")));
        }
        if (!(value instanceof Double number)) {
            return printable(Objects.toString(value, "-"));
        }
        return Wording.rounded(
                number,
                column.endsWith("lower")
                        ? RoundingMode.FLOOR
                        : column.endsWith("upper") ? RoundingMode.CEILING : RoundingMode.HALF_EVEN);
    }

    /** The text without control characters, which a terminal would obey. */
    public static String printable(String text) {
        char[] characters = text.toCharArray();
        for (int k = 0; k < characters.length; k++) {
            characters[k] = Character.isISOControl(characters[k]) ? '?' : characters[k];
        }
        return new String(characters);
    }
}
