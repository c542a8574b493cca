package dev.howard.io.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link Sheet} that has a row for each of some items.
 *
 * @param <T> the type of the items
 */
final class Columns<T> {
    private final List<String> names = new ArrayList<>();
    private final List<Class<?>> types = new ArrayList<>();
    private final List<Function<T, ? extends @Nullable Object>> cells = new ArrayList<>();

    Columns<T> text(String name, Function<T, @Nullable String> cell) {
        return add(name, String.class, cell);
    }

    Columns<T> real(String name, ToDoubleFunction<T> cell) {
        return add(name, Double.class, cell::applyAsDouble);
    }

    Columns<T> whole(String name, Function<T, Number> cell) {
        return add(name, Long.class, item -> cell.apply(item).longValue());
    }

    Columns<T> flag(String name, Function<T, Boolean> cell) {
        return add(name, Boolean.class, cell);
    }

    /** The source gives each item in turn, each time the rows are asked for. */
    Sheet of(Consumer<Consumer<T>> source) {
        return new Sheet(
                List.copyOf(names),
                List.copyOf(types),
                sink -> source.accept(item -> {
                    List<@Nullable Object> row = new ArrayList<>(cells.size());
                    cells.forEach(cell -> row.add(cell.apply(item)));
                    sink.accept(row);
                }));
    }

    private Columns<T> add(String name, Class<?> type, Function<T, ? extends @Nullable Object> cell) {
        names.add(name);
        types.add(type);
        cells.add(cell);
        return this;
    }
}
