package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. A formula stands for the value that was saved with it. */
final class Excel implements RowSource {
    private final ReadableWorkbook workbook;
    private final Iterator<Row> rows;

    Excel(Path file, String name) throws IOException {
        workbook = Input.parse("xlsx", () -> new ReadableWorkbook(file.toFile()));
        Sheet sheet = workbook.findSheet(name).orElseThrow();
        rows = Input.parse("xlsx", () -> sheet.openStream().iterator());
    }

    /** The names of the sheets. */
    static List<String> sheets(Path file) throws IOException {
        return Input.parse("xlsx", () -> {
            checkSize(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile())) {
                return workbook.getSheets().map(Sheet::getName).toList();
            }
        });
    }

    /** The sizes that an archive states may be false, so its members are unpacked to see. */
    private static void checkSize(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                Input.limited(zip.getInputStream(entry), Files.size(file)).transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    @Override
    public boolean fill(Cells batch) throws IOException {
        batch.clear();
        return Input.parse("xlsx", () -> {
            while (!batch.isFull() && rows.hasNext()) {
                Row row = rows.next();
                batch.open(row.getRowNum());
                row.forEach(cell -> batch.add(text(cell)));
                batch.keep();
            }
            return batch.isFull();
        });
    }

    private static String text(@Nullable Cell cell) {
        Object value = cell == null ? null : cell.getValue();
        if (value instanceof BigDecimal number) {
            // Excel saves 0.333 as 0.33300000000000002, which hides how it was rounded.
            return Numerals.format(number.doubleValue());
        }
        if (cell != null
                && cell.getFormula() != null
                && Objects.toString(cell.getRawValue(), "").isEmpty()) {
            return value instanceof String text ? text : "=" + cell.getFormula();
        }
        return value != null ? value.toString() : cell == null ? "" : Objects.toString(cell.getRawValue(), "");
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
