package dev.howard.io.table;

import dev.howard.io.data.Model;
import dev.howard.io.data.Sheet;
import dev.howard.io.data.Variables;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the parts of states their own columns, in a table that starts with state, action and next state. */
public final class StateColumns {
    private StateColumns() {}

    /** Whether reading the parts back gives each state its name, so that they may stand in its place. */
    public static boolean replaceNames(Model model) {
        List<String> states = model.mdp().states();
        return areReadBack(model.variables().names())
                && IntStream.range(0, states.size()).allMatch(state -> {
                    List<String> parts = model.variables().values().apply(state);
                    return parts.stream().noneMatch(String::isBlank)
                            && Variables.join(parts).equals(states.get(state));
                });
    }

    /** The parts take the place of the names if they can, and otherwise come last. */
    static Sheet spread(Model model, Sheet sheet) {
        List<String> names = model.variables().names();
        if (names.isEmpty()) {
            return sheet;
        }
        boolean replace = replaceNames(model);
        List<Class<?>> texts = Collections.nCopies(names.size(), String.class);
        return new Sheet(
                arrange(sheet.columns(), titles("state_", names), titles("next_", names), replace),
                arrange(sheet.types(), texts, texts, replace),
                sink -> sheet.rows()
                        .forEach(row -> sink.accept(
                                arrange(row, parts(model, row.get(0)), parts(model, row.get(2)), replace))));
    }

    private static <T extends @Nullable Object> List<T> arrange(
            List<T> row, List<T> state, List<T> next, boolean replace) {
        List<T> cells = new ArrayList<>(replace ? state : row);
        if (replace) {
            cells.add(row.get(1));
            cells.addAll(next);
            cells.addAll(row.subList(3, row.size()));
        } else {
            cells.addAll(state);
        }
        return cells;
    }

    private static List<@Nullable Object> parts(Model model, @Nullable Object state) {
        return state instanceof String name
                ? new ArrayList<>(model.variables().values().apply(model.mdp().indexOf(name)))
                : Collections.nCopies(model.variables().names().size(), null);
    }

    /** A part named "from" or "state" would give a column that means something else. */
    private static boolean areReadBack(List<String> names) {
        Header header = new Header(Stream.concat(titles("state_", names).stream(), titles("next_", names).stream())
                .toList());
        try {
            return header.variables().equals(names)
                    && Arrays.equals(
                            header.parts(Column.NEXT_STATE),
                            IntStream.range(names.size(), 2 * names.size()).toArray());
        } catch (ModelException e) {
            return false;
        }
    }

    private static List<String> titles(String prefix, List<String> names) {
        return names.stream().map(name -> prefix + name).toList();
    }
}
