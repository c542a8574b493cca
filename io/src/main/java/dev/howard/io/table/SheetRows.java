package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one sheet of a workbook. A formula stands for the value that was saved with it, a date for its ISO text, and
 * below the header a merged cell for every cell that it covers.
 */
final class SheetRows implements RowSource {
    private static final String UNCALCULATED = ", which was never calculated; open the file in a spreadsheet, have it"
            + " recalculate all formulas, and save it";

    /** The number of 31 December 9999. */
    private static final double LAST_DAY = 2_958_465;

    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final boolean uncalculated;
    private final List<CellRangeAddress> merged;

    /** The merged ranges that are still to come, and those that cover the current row, each with its one cell. */
    private final Deque<CellRangeAddress> waiting = new ArrayDeque<>();

    private final Map<CellRangeAddress, Cell> covering = new HashMap<>();
    private final Map<Integer, Display> displays = new HashMap<>();

    /** How a number is shown, which says what it stands for. */
    private enum Display {
        NUMBER,
        PERCENT,
        DATE,
        TIME
    }

    SheetRows(Stream<Row> stream, List<CellRangeAddress> merged, boolean uncalculated) {
        this.stream = stream;
        this.rows = stream.iterator();
        this.merged = merged;
        this.uncalculated = uncalculated;
    }

    @Override
    public void prepare(int headerLine, BitSet columns, int[] names) {
        merged.stream()
                .filter(range -> range.getFirstRow() >= headerLine)
                .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
                .forEach(waiting::add);
    }

    @Override
    public boolean fill(Cells batch) throws IOException {
        batch.clear();
        return Input.parse("xlsx", () -> {
            while (!batch.isFull() && rows.hasNext()) {
                Row row = rows.next();
                batch.open(row.getRowNum());
                for (Cell cell : waiting.isEmpty() && covering.isEmpty() ? row : unmerged(row)) {
                    add(batch, cell);
                }
                batch.keep();
            }
            return batch.isFull();
        });
    }

    /** A row that has nothing of its own stays blank, and a caption that is alone in its row stays one cell. */
    private Iterable<@Nullable Cell> unmerged(Row row) {
        int index = row.getRowNum() - 1;
        List<@Nullable Cell> cells = new ArrayList<>(row.stream().toList());
        long filled = cells.stream()
                .filter(cell -> cell != null && cell.getType() != CellType.EMPTY)
                .count();
        covering.keySet().removeIf(range -> range.getLastRow() < index);
        while (!waiting.isEmpty() && waiting.getFirst().getFirstRow() <= index) {
            CellRangeAddress range = waiting.removeFirst();
            Cell cell = range.getFirstColumn() < cells.size() ? cells.get(range.getFirstColumn()) : null;
            if (cell != null && range.getFirstRow() == index && (filled > 1 || range.getLastRow() > index)) {
                covering.put(range, cell);
            }
        }
        if (filled > 0) {
            covering.forEach((range, cell) -> {
                cells.addAll(Collections.nCopies(Math.max(0, range.getLastColumn() + 1 - cells.size()), null));
                Collections.fill(cells.subList(range.getFirstColumn(), range.getLastColumn() + 1), cell);
            });
        }
        return cells;
    }

    private void add(Cells batch, @Nullable Cell cell) {
        if (cell == null) {
            batch.add("");
            return;
        }
        String raw = Objects.toString(cell.getRawValue(), "");
        boolean formula = cell.getFormula() != null;
        // XlsxWriter saves 0 for every formula, and openpyxl nothing.
        if (formula && (cell.getRawValue() == null || (uncalculated && (raw.isEmpty() || raw.equals("0"))))) {
            batch.addFaulty("is the formula " + Numerals.quote("=" + cell.getFormula()) + UNCALCULATED);
        } else if (cell.getValue() instanceof BigDecimal number) {
            addNumber(batch, cell, number);
        } else if ((formula || cell.getType() == CellType.ERROR) && raw.matches("#(N/A|[A-Z_/0]+[!?])")) {
            if (raw.equals("#N/A") && !formula) {
                batch.add(raw);
                batch.markMissing();
            } else {
                batch.addFaulty("is the error " + raw + "; mend the cell in a spreadsheet");
            }
        } else if (!formula && cell.getType() == CellType.FORMULA) {
            // An ISO date, which the survey has passed off as text.
            batch.add(raw.replaceFirst("^([-\\d]{10})T", "$1 ").replaceFirst(" 00:00(:00)?(\\.0+)?Z?$", ""));
        } else {
            batch.add(Objects.toString(cell.getValue(), raw));
        }
    }

    private void addNumber(Cells batch, Cell cell, BigDecimal number) {
        double value = number.doubleValue();
        Integer format = cell.getDataFormatId();
        Display display = format == null
                ? Display.NUMBER
                : displays.computeIfAbsent(format, id -> display(id, cell.getDataFormatString()));
        if (display == Display.TIME && value >= 0 && value < 1) {
            batch.add(ObjectRows.text(cell.asDate().toLocalTime()));
        } else if (display == Display.DATE && value >= 0 && value <= LAST_DAY) {
            batch.add(ObjectRows.text(cell.asDate()));
        } else {
            // Excel saves 0.333 as 0.33300000000000002, which hides how it was rounded.
            batch.add(value == 0 && number.signum() != 0 ? cell.getRawValue() : Numerals.format(value));
            if (display == Display.PERCENT) {
                batch.markPercent();
            }
        }
    }

    /** From a format's number, of which ECMA-376 fixes some without a code, and its code. */
    private static Display display(int id, @Nullable String code) {
        if (code == null) {
            return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Display.DATE : Display.NUMBER;
        }
        String bare =
                code.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|(?<=s)\\.0+", "");
        if (bare.contains("%")) {
            return Display.PERCENT;
        }
        // Digits make it a number with a unit, and [h] a length of time.
        if (bare.matches(".*([0#?\\[]|general).*")) {
            return Display.NUMBER;
        }
        return bare.matches(".*[hs].*") && !bare.matches(".*[yd].*")
                ? Display.TIME
                : bare.matches(".*[ydm].*") ? Display.DATE : Display.NUMBER;
    }

    @Override
    public void close() {
        stream.close();
    }
}
