package dev.howard.io.table;

import dev.howard.model.Exits;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * How a table's names are to be read, where no one row can tell. A reading that finds its spelling wrong starts again.
 *
 * @param missingIsName whether a word such as NA is a state like any other, and no missing value
 * @param wholeStates whether the state 1.0 is the state 1, as when pandas has written a column with gaps
 * @param wholeActions the same for actions
 */
public record Spelling(boolean missingIsName, boolean wholeStates, boolean wholeActions) implements Serializable {
    /** How R, pandas, NumPy, MATLAB, Excel and databases write a missing value. */
    private static final Set<String> MISSING = Set.of("NA", "NaN", "nan", "<NA>", "#N/A", "NULL", "\\N");

    static final int MAX_MISSING_LENGTH = 4;

    /** The spelling to try first. A word is a name if the user has named it as an exit. */
    public static Spelling assumed(Exits exits) {
        return new Spelling(
                !Collections.disjoint(exits.terminal(), MISSING) || !Collections.disjoint(exits.permitted(), MISSING),
                false,
                false);
    }

    /** What two parts of a table have shown together. */
    public Spelling with(Spelling other) {
        return new Spelling(
                missingIsName || other.missingIsName,
                wholeStates || other.wholeStates,
                wholeActions || other.wholeActions);
    }

    /** What a user should know of it. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (missingIsName) {
            notes.add("a state is called NA, or the like; that was taken for its name, not for a missing value");
        }
        if (wholeStates) {
            notes.add("whole numbers are written both as 1 and as 1.0, as pandas writes a column with gaps;"
                    + " both were taken for one name");
        }
        return notes;
    }

    static boolean isMissing(char[] text, int from, int to) {
        // The first character rules most cells out, before a string is made.
        return (text[from] == 'N'
                        || (text[from] == 'n' && to - from == 3)
                        || text[from] == '<'
                        || text[from] == '#'
                        || text[from] == '\\')
                && to - from <= MAX_MISSING_LENGTH
                && MISSING.contains(new String(text, from, to - from));
    }

    /** 7 for 7.0, 7.00 or 7,0, and -7 for -7.0; any other name as it is. */
    static String whole(String name) {
        int mark = name.length() - 1;
        while (mark > 0 && name.charAt(mark) == '0') {
            mark--;
        }
        int start = name.startsWith("-") ? 1 : 0;
        // After a comma, three zeros may be thousands.
        int zeros = name.length() - 1 - mark;
        return mark > start
                        && zeros > 0
                        && (name.charAt(mark) == '.' || (name.charAt(mark) == ',' && zeros != 3))
                        && name.substring(start, mark).chars().allMatch(c -> c >= '0' && c <= '9')
                ? name.substring(0, mark)
                : name;
    }

    /** Reads a table, as often as it takes to learn its spelling. */
    static <T> T settle(Exits exits, Attempt<T> attempt) throws IOException {
        for (Spelling spelling = assumed(exits); ; ) {
            try {
                return attempt.read(spelling);
            } catch (Changed changed) {
                spelling = changed.spelling;
            }
        }
    }

    @FunctionalInterface
    interface Attempt<T> {
        T read(Spelling spelling) throws IOException;
    }

    /** Ends a reading that has learnt more than it assumed. */
    public static final class Changed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public final Spelling spelling;

        Changed(Spelling spelling) {
            super(null, null, false, false);
            this.spelling = spelling;
        }
    }
}
