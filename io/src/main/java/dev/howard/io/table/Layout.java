package dev.howard.io.table;

import dev.howard.io.data.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where states lie on a map, and how actions are drawn on it. */
public final class Layout {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?");
    private static final Set<String> ACROSS = Set.of("x", "col", "column");
    private static final Map<String, String> ARROWS = Map.of(
            "up", "↑", "north", "↑", "down", "↓", "south", "↓", "left", "←", "west", "←", "right", "→", "east", "→");

    private Layout() {}

    /** One variable of the states. */
    public static final class Axis {
        private final String name;
        private final List<String> levels;
        private final int[] levelOfState;

        private Axis(String name, int states, IntFunction<String> value) {
            List<String> distinct = new ArrayList<>(
                    IntStream.range(0, states).mapToObj(value).distinct().toList());
            if (areNumbers(distinct)) {
                distinct.sort(Comparator.comparingDouble(Double::parseDouble));
            }
            Map<String, Integer> place = new HashMap<>();
            distinct.forEach(level -> place.put(level, place.size()));
            this.name = name;
            levels = List.copyOf(distinct);
            levelOfState = new int[states];
            Arrays.setAll(levelOfState, state -> place.getOrDefault(value.apply(state), 0));
        }

        public String name() {
            return name;
        }

        /** Its values: ascending if they are numbers, and otherwise in the model's order. */
        public List<String> levels() {
            return levels;
        }

        /** The place among the levels of the state with a number. */
        public int level(int state) {
            return levelOfState[state];
        }

        /** Rows count from the top, and other quantities from the bottom. */
        public boolean runsDown() {
            return name.equalsIgnoreCase("row");
        }
    }

    /**
     * The horizontal axis, then the vertical one, then the rest. The two with the most levels make the map, and the earlier
     * is vertical, as in a matrix. States without variables lie along one axis, by their names.
     */
    public static List<Axis> axes(List<String> states, Variables variables) {
        if (variables.names().isEmpty()) {
            return List.of(new Axis("state", states.size(), states::get));
        }
        List<Axis> all = IntStream.range(0, variables.names().size())
                .mapToObj(k -> new Axis(
                        variables.names().get(k),
                        states.size(),
                        state -> variables.values().apply(state).get(k)))
                .toList();
        List<Axis> axes = new ArrayList<>(all);
        axes.sort(Comparator.comparingInt(axis -> -axis.levels.size()));
        axes.subList(0, Math.min(2, axes.size()))
                .sort(Comparator.<Axis, Boolean>comparing(axis -> !ACROSS.contains(axis.name.toLowerCase(Locale.ROOT)))
                        .thenComparingInt(axis -> -all.indexOf(axis)));
        return List.copyOf(axes);
    }

    /** Whether all names are plain decimal numbers. */
    public static boolean areNumbers(List<String> names) {
        return names.stream().allMatch(NUMBER.asMatchPredicate());
    }

    /** An arrow for the name of a direction, and otherwise the name. */
    public static String symbol(String action) {
        return ARROWS.getOrDefault(action.toLowerCase(Locale.ROOT), action);
    }
}
