package dev.howard.io.data;

import dev.howard.io.base.Mixture;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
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
    private final List<BiConsumer<T, Map<String, @Nullable Object>>> members = new ArrayList<>();

    Columns<T> text(String name, Function<T, @Nullable String> cell) {
        return add(name, String.class, cell);
    }

    /** NaN is a number that is not known, and is left blank. */
    Columns<T> real(String name, ToDoubleFunction<T> cell) {
        return add(name, Double.class, item -> known(cell.applyAsDouble(item)));
    }

    /**
     * What a solution does in each item's state. Where it mixes, a table has a word for that and JSON has null, and the
     * shares are beside it.
     */
    Columns<T> action(
            String name,
            String sharesName,
            Solution<String, String> solution,
            Function<T, String> state,
            Function<T, @Nullable String> action) {
        if (!solution.mixes()) {
            return text(name, action);
        }
        Function<T, @Nullable Mixture> mixture = item -> {
            Map<String, Double> shares = solution.shares(state.apply(item));
            return shares.size() > 1 ? new Mixture(shares) : null;
        };
        column(name, String.class, item -> mixture.apply(item) == null ? action.apply(item) : Mixture.NAME);
        column(sharesName, String.class, mixture).member(name, action);
        members.add((item, all) -> {
            Mixture found = mixture.apply(item);
            if (found != null) {
                all.put(sharesName, found.shares());
            }
        });
        return this;
    }

    Columns<T> whole(String name, Function<T, Number> cell) {
        return add(name, Long.class, item -> cell.apply(item).longValue());
    }

    Columns<T> flag(String name, Function<T, @Nullable Boolean> cell) {
        return add(name, Boolean.class, cell);
    }

    /** Three columns, and in JSON one member with three parts. */
    Columns<T> estimate(String name, Function<T, Estimate> estimate) {
        return column(name, Double.class, item -> known(estimate.apply(item).value()))
                .column(
                        name + "_lower",
                        Double.class,
                        item -> estimate.apply(item).lower())
                .column(
                        name + "_upper",
                        Double.class,
                        item -> estimate.apply(item).upper())
                .member(name, item -> Fields.of(estimate.apply(item)));
    }

    /** A column that JSON does not have. */
    Columns<T> column(String name, Class<?> type, Function<T, ? extends @Nullable Object> cell) {
        names.add(name);
        types.add(type);
        cells.add(cell);
        return this;
    }

    /** A member that only JSON has. */
    Columns<T> member(String name, Function<T, ? extends @Nullable Object> value) {
        members.add((item, all) -> all.put(name, value.apply(item)));
        return this;
    }

    /** The source gives each item in turn, each time the rows are asked for. */
    Sheet of(Consumer<Consumer<T>> source) {
        return new Sheet(
                List.copyOf(names),
                List.copyOf(types),
                sink -> source.accept(item -> sink.accept(row(item))),
                sink -> source.accept(item -> sink.accept(members(item))));
    }

    private static @Nullable Double known(double number) {
        return Double.isNaN(number) ? null : number;
    }

    private List<@Nullable Object> row(T item) {
        List<@Nullable Object> row = new ArrayList<>(cells.size());
        for (Function<T, ? extends @Nullable Object> cell : cells) {
            row.add(cell.apply(item));
        }
        return row;
    }

    private Map<String, @Nullable Object> members(T item) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>();
        for (BiConsumer<T, Map<String, @Nullable Object>> member : members) {
            member.accept(item, all);
        }
        return all;
    }

    private Columns<T> add(String name, Class<?> type, Function<T, ? extends @Nullable Object> cell) {
        return column(name, type, cell).member(name, cell);
    }
}
