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
import java.util.stream.Stream;

/** Where states lie on a map, and how actions are drawn on it. */
public final class Layout {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?");
    private static final Set<String> ACROSS = Set.of("x", "col", "column");
    private static final Map<String, String> ARROWS = Map.of(
            "up", "↑", "north", "↑", "down", "↓", "south", "↓", "left", "←", "west", "←", "right", "→", "east", "→");

    /** With more, it would take long to sort them, or to look for a rule. */
    static final int MOST_STATES = 50_000;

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

        List<Axis> all = inGivenOrder(states, variables);

        List<Axis> axes = new ArrayList<>(all);
        axes.sort(Comparator.comparingInt(axis -> -axis.levels.size()));
        axes.subList(0, Math.min(2, axes.size()))
                .sort(Comparator.<Axis, Boolean>comparing(axis -> !ACROSS.contains(axis.name.toLowerCase(Locale.ROOT)))
                        .thenComparingInt(axis -> -all.indexOf(axis)));
        return List.copyOf(axes);
    }

    /** One for each variable, and for each item of one that is a list of numbers, such as {@code [4 5]}. */
    static List<Axis> inGivenOrder(List<String> states, Variables variables) {
        if (variables.names().isEmpty()) {
            return List.of(new Axis("state", states.size(), states::get));
        }
        List<List<String>> parts =
                IntStream.range(0, states.size()).mapToObj(variables.values()).toList();
        return IntStream.range(0, variables.names().size())
                .mapToObj(k -> new Axis(
                        variables.names().get(k),
                        states.size(),
                        state -> parts.get(state).get(k)))
                .flatMap(Layout::items)
                .toList();
    }

    private static Stream<Axis> items(Axis axis) {
        if (!axis.levels.stream().allMatch(level -> level.startsWith("[") && level.endsWith("]"))) {
            return Stream.of(axis);
        }
        List<List<String>> lists = axis.levels.stream()
                .map(level -> List.of(level.substring(1, level.length() - 1).split(" ", -1)))
                .toList();
        int length = lists.getFirst().size();
        if (!lists.stream().allMatch(list -> list.size() == length && areNumbers(list))) {
            return Stream.of(axis);
        }
        return IntStream.range(0, length)
                .mapToObj(k -> new Axis(
                        length == 1 ? axis.name : axis.name + " " + (k + 1),
                        axis.levelOfState.length,
                        state -> lists.get(axis.level(state)).get(k)));
    }

    /** The states as people expect them: ascending, if they or all their variables are numbers, and are not too many. */
    public static List<String> inOrder(List<String> states, Variables variables) {
        List<Axis> axes = states.size() > MOST_STATES ? List.of() : inGivenOrder(states, variables);
        if (axes.isEmpty() || !axes.stream().allMatch(axis -> areNumbers(axis.levels))) {
            return states;
        }
        Comparator<Integer> order = axes.stream()
                .map(axis -> Comparator.<Integer>comparingInt(axis::level))
                .reduce(Comparator::thenComparing)
                .orElseThrow();
        return IntStream.range(0, states.size())
                .boxed()
                .sorted(order)
                .map(states::get)
                .toList();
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
