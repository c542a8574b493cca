package dev.howard.report;

import dev.howard.io.table.Layout;
import dev.howard.solve.Solution;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Policies and their values on the drawn states. Actions are numbered alike in all of them, so that colours stay put. */
final class Frames {
    private static final int NONE = -1;
    private static final int MIXED = -2;
    private static final MathContext DIGITS = new MathContext(7);

    private final int[] states;
    private final List<String> actions;
    private final Map<String, Integer> numbers = new HashMap<>();

    Frames(int[] states, List<Solution<String, String>> solutions, LaterSteps schedule) {
        this.states = states;
        List<String> used = new ArrayList<>(Stream.concat(
                        solutions.stream()
                                .flatMap(solution -> Arrays.stream(states)
                                        .mapToObj(state -> drawn(
                                                solution, solution.entries().get(state)))),
                        schedule.steps().values().stream().flatMap(List::stream))
                .filter(Objects::nonNull)
                .distinct()
                .toList());
        if (Layout.areNumbers(used)) {
            used.sort(Comparator.comparingDouble(Double::parseDouble));
        }
        used.forEach(action -> numbers.put(action, numbers.size()));
        actions = used;
    }

    /** What the numbers of actions stand for. */
    Map<String, Object> legend() {
        return Map.of(
                "actions", actions.stream().map(Script::clip),
                "symbols", actions.stream().map(Layout::symbol).map(Script::clip),
                "actionsAreNumbers", Layout.areNumbers(actions));
    }

    Map<String, Object> of(Solution<String, String> solution) {
        List<Solution.Entry<String, String>> entries =
                Arrays.stream(states).mapToObj(solution.entries()::get).toList();
        Map<String, Object> frame = new LinkedHashMap<>();
        frame.put("action", entries.stream().map(entry -> number(solution, entry)));
        frame.put("value", entries.stream().map(entry -> rounded(entry.value())));
        return frame;
    }

    /** A later step of a horizon. */
    Map<String, Object> of(int step, List<@Nullable String> taken) {
        return Map.of("step", step, "action", taken.stream().map(action -> numbers.getOrDefault(action, NONE)));
    }

    /** A number for each drawn state, which is given by its own number. */
    Stream<Double> numbers(IntToDoubleFunction ofState) {
        return Arrays.stream(states).mapToDouble(ofState).mapToObj(Frames::rounded);
    }

    private int number(Solution<String, String> solution, Solution.Entry<String, String> entry) {
        String action = drawn(solution, entry);
        return action == null && !solution.shares(entry.state()).isEmpty() ? MIXED : numbers.getOrDefault(action, NONE);
    }

    /** Soft choices mix nearly everywhere, so their likeliest action is drawn. */
    private static @Nullable String drawn(Solution<String, String> solution, Solution.Entry<String, String> entry) {
        return solution.objective().isSoft() ? solution.likeliestAction(entry.state()) : entry.action();
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, DIGITS).doubleValue() : value;
    }
}
