package dev.howard.language.expression;

import dev.howard.io.base.Numerals;

/** Every value is held as a double. A truth is 1 or 0, and a whole number is exact. */
public enum Type {
    BOOL("true or false"),
    INT("a whole number"),
    REAL("a number");

    /** What messages call a value of it. */
    public final String description;

    Type(String description) {
        this.description = description;
    }

    /** Whether a value of another type may stand where one of this is wanted. */
    public boolean takes(Type other) {
        return this == other || (this == REAL && other == INT);
    }

    public String write(double value) {
        return this == BOOL ? Boolean.toString(value != 0) : Numerals.format(value);
    }
}
