package dev.howard.io.data;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table to be written.
 *
 * @param columns their names
 * @param types by column: {@code String}, {@code Double}, {@code Long} or {@code Boolean}
 * @param rows made on demand, each time they are asked for; null is a blank cell
 */
public record Sheet(List<String> columns, List<Class<?>> types, Source rows) {
    /** Gives rows. */
    @FunctionalInterface
    public interface Source {
        /** Gives each row in turn. */
        void forEach(Consumer<List<@Nullable Object>> action);
    }
}
