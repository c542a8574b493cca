package dev.howard.io.base;

import org.jspecify.annotations.Nullable;

/**
 * What a policy file or an earlier answer says of a state.
 *
 * @param action null if there is none
 * @param probability of the action
 * @param value NaN if there is none
 */
public record StateRow(String state, @Nullable String action, double probability, double value) {
    /** What is wanted of a file beside its states. */
    public enum Wanted {
        NOTHING,
        ACTIONS,
        VALUES
    }
}
