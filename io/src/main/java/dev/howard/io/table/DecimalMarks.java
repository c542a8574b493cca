package dev.howard.io.table;

import dev.howard.model.ModelException;
import org.jspecify.annotations.Nullable;

/**
 * Decimal points and decimal commas. Either is read as a decimal mark; but 1,250 or 1.250 may also be a thousand and
 * more, and stands only if the rest of the file shows which mark it uses.
 */
final class DecimalMarks {
    private final boolean semicolons;
    private boolean plainPoint;
    private boolean plainComma;
    private @Nullable String doubtfulPoint;
    private @Nullable String doubtfulComma;

    /** Semicolons come from places where a point may separate thousands. */
    DecimalMarks(boolean semicolons) {
        this.semicolons = semicolons;
    }

    /** Whether a number of nothing but digits and a point, with so many decimal places, can tell nothing new. */
    boolean isSettled(int places) {
        return plainPoint && places != 3;
    }

    /** Turns a decimal comma into a point. */
    void normalise(Cells cells, int cell, String unit) {
        char[] text = cells.text;
        int to = cells.to(cell);
        int from = cells.from(cell);
        from += text[from] == '-' || text[from] == '+' || text[from] == '\u2212' ? 1 : 0;
        int mark = digitsEnd(text, from, to);
        if (mark == to || (text[mark] != '.' && text[mark] != ',')) {
            return;
        }
        boolean doubtful = to - mark == 4
                && mark > from
                && mark - from <= 3
                && text[from] != '0'
                && digitsEnd(text, mark + 1, to) == to;
        if (text[mark] == '.') {
            plainPoint |= !doubtful;
            doubtfulPoint = doubtful && doubtfulPoint == null ? describe(cells, cell, unit) : doubtfulPoint;
            return;
        }
        int end = digitsEnd(text, mark + 1, to);
        if (end < to && (text[end] == '.' || text[end] == ',')) {
            throw new NumberFormatException();
        }
        plainComma |= !doubtful;
        doubtfulComma = doubtful && doubtfulComma == null ? describe(cells, cell, unit) : doubtfulComma;
        text[mark] = '.';
    }

    /** Refuses a doubtful number that the file, now read to its end, has not settled. */
    void check() {
        if (doubtfulComma != null && (plainPoint || !plainComma)) {
            throw ambiguous(doubtfulComma);
        }
        if (doubtfulPoint != null && (plainComma || (semicolons && !plainPoint))) {
            throw ambiguous(doubtfulPoint);
        }
    }

    private static ModelException ambiguous(String number) {
        return new ModelException(number + " may have a decimal mark or a thousands separator; save numbers without"
                + " thousands separators, or add a 0 to the decimals");
    }

    private static String describe(Cells cells, int cell, String unit) {
        return unit + " " + cells.line + ": '" + cells.get(cell) + "'";
    }

    private static int digitsEnd(char[] text, int from, int to) {
        int k = from;
        while (k < to && text[k] >= '0' && text[k] <= '9') {
            k++;
        }
        return k;
    }
}
