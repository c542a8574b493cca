package dev.howard.store;

import dev.howard.model.Faults;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Supplier;

/**
 * Decides whether the probabilities of a choice that miss 1 by more than {@link #TOLERANCE} may be scaled to sum to 1. By
 * default they may not. A reader of files has a rule that allows for rounding.
 */
public interface SumRule {
    /** Any sum may miss 1 by this much, without a note. */
    double TOLERANCE = 1e-6;

    /** A decimal limit that is met exactly must not be decided by binary rounding. */
    double MARGIN = 1e-12;

    /** Starts a choice. */
    default void open() {}

    /** Takes an entry that is not negative, with its places as {@link TransitionSink#add} has them. */
    default void add(double probability, int places) {}

    /** Takes so many positive entries of a binary type. */
    default void addBinary(int count, int type) {}

    /** Whether the open choice may be scaled, unless {@link #finish} objects. The supplier says which choice it is. */
    default boolean admits(double total, Supplier<String> choice) {
        return false;
    }

    /** What is wrong with a sum, and what to do. */
    default String problem(double total) {
        return "the probabilities sum to " + brief(total) + ", not 1; "
                + (total < 1 ? "add the missing outcome" : "remove any repeated outcome") + ", or correct them";
    }

    /** Adds the faults that show only once all choices have been seen. */
    default void finish(Faults faults) {}

    /** What a user should know of the sums that were scaled. */
    default List<String> notes() {
        return List.of();
    }

    /** A sum to nine digits, for a message. */
    static String brief(double number) {
        return Double.isFinite(number)
                ? new BigDecimal(number, new MathContext(9))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }
}
