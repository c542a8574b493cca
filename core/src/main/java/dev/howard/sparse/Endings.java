package dev.howard.sparse;

import java.util.Arrays;

/**
 * Gives a transition that ends the process the one form that an ending has: a step to a terminal state. Such end states
 * follow a model's own. There is one for each state that these transitions enter, since a target may tell them apart, and
 * last one for those that enter none.
 *
 * <p>While a model is built the number of its states is not known, so the column of an ending is a negative code.
 */
public final class Endings {
    /** What an ending enters if it leads to no state in particular. */
    public static final int NOWHERE = -1;

    private Endings() {}

    /** The column for an ending that enters a state, or {@link #NOWHERE}. */
    public static int code(int state) {
        return state | Integer.MIN_VALUE;
    }

    /** The state that a column or a code enters, or {@link #NOWHERE}. */
    public static int entered(int column) {
        return column == NOWHERE ? NOWHERE : column & Integer.MAX_VALUE;
    }

    /** A column, or a code, after the states have been given new numbers. */
    public static int renumbered(int column, int[] numbers) {
        return column >= 0 ? numbers[column] : column == NOWHERE ? column : code(numbers[entered(column)]);
    }

    /**
     * Replaces the codes in some rows by end states, numbered from {@code states} on.
     *
     * @return by end state, the state that it stands for, or {@link #NOWHERE}
     */
    public static int[] number(Rows rows, int states) {
        int[] codes = Arrays.stream(rows.column, 0, rows.entries())
                .filter(column -> column < 0)
                .sorted()
                .distinct()
                .toArray();
        for (int k = 0; k < rows.entries(); k++) {
            if (rows.column[k] < 0) {
                rows.column[k] = states + Arrays.binarySearch(codes, rows.column[k]);
            }
        }
        return Arrays.stream(codes).map(Endings::entered).toArray();
    }
}
