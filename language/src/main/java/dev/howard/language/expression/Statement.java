package dev.howard.language.expression;

/**
 * A line of a routine, which reads the slots of a state and may write to another array.
 *
 * @param number the place to store at, or the item to list
 */
public record Statement(Kind kind, Expr expr, int number) {
    public enum Kind {
        /** Gives the value as the result. It stands alone. */
        RETURN,
        /** {@code out[number] = value}. */
        STORE,
        /** {@code if (value) out[count++] = number}. The result is the count. */
        LIST
    }
}
