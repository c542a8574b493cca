package dev.howard.io.table;

import dev.howard.io.data.Answer;
import dev.howard.io.table.Layout.Axis;
import dev.howard.solve.Solution;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A policy in a sentence, where it depends on one number alone: on a variable, or on the sum of all. The sentence holds in every state. */
public final class PolicyRule {
    /** With fewer states, the table is as short. */
    private static final int LEAST_STATES = 4;

    private static final int MOST_STRETCHES = 4;

    private PolicyRule() {}

    /** Such as "order up to 65 when stock is 15 or less, and otherwise nothing". */
    public static Optional<String> of(Answer answer) {
        Solution<String, String> solution = answer.solution();
        List<String> states = solution.mdp().states();
        if (states.size() > Layout.MOST_STATES || !solution.mdp().isStored() || solution.mixes()) {
            return Optional.empty();
        }
        List<@Nullable String> actions = solution.entries().stream()
                .<@Nullable String>map(Solution.Entry::action)
                .toList();
        long acting = actions.stream().filter(Objects::nonNull).count();
        if (acting < LEAST_STATES || acting == solution.mdp().pairCount()) {
            return Optional.empty();
        }
        List<String> taken =
                actions.stream().filter(Objects::nonNull).distinct().limit(2).toList();
        if (taken.size() == 1) {
            return Optional.of("always '" + taken.getFirst() + "'");
        }
        List<Axis> all = Layout.inGivenOrder(states, answer.variables());
        List<Axis> axes =
                all.stream().filter(axis -> Layout.areNumbers(axis.levels())).toList();
        Stream<List<Axis>> sums =
                Stream.concat(axes.stream().map(List::of), axes.size() > 1 ? Stream.of(axes) : Stream.empty());
        return sums.flatMap(terms -> along(terms, actions).stream()).findFirst();
    }

    private static Optional<String> along(List<Axis> terms, List<@Nullable String> actions) {
        TreeMap<BigDecimal, String> byNumber = new TreeMap<>();
        for (int state = 0; state < actions.size(); state++) {
            BigDecimal sum = BigDecimal.ZERO;
            for (Axis axis : terms) {
                sum = sum.add(new BigDecimal(axis.levels().get(axis.level(state))));
            }
            String action = actions.get(state);
            if (action != null && !byNumber.computeIfAbsent(sum, _ -> action).equals(action)) {
                return Optional.empty();
            }
        }
        String name = terms.stream()
                .map(Axis::name)
                .map(each -> each.equals("state") ? "the state" : each)
                .collect(Collectors.joining(" + "));
        return upTo(name, byNumber).or(() -> stretches(name, byNumber));
    }

    /** The rule (s, S): at s or below, the action is what the number lacks of S, and above it is 0. */
    private static Optional<String> upTo(String name, NavigableMap<BigDecimal, String> byNumber) {
        if (!Layout.areNumbers(List.copyOf(byNumber.values()))) {
            return Optional.empty();
        }
        List<BigDecimal> ordering = byNumber.keySet().stream()
                .takeWhile(number -> new BigDecimal(byNumber.get(number)).signum() > 0)
                .toList();
        if (ordering.size() < 2) {
            return Optional.empty();
        }
        BigDecimal top =
                ordering.getFirst().add(new BigDecimal(byNumber.firstEntry().getValue()));
        boolean holds = byNumber.entrySet().stream()
                .allMatch(each -> new BigDecimal(each.getValue())
                                .compareTo(
                                        each.getKey().compareTo(ordering.getLast()) <= 0
                                                ? top.subtract(each.getKey())
                                                : BigDecimal.ZERO)
                        == 0);
        return holds
                ? Optional.of("order up to " + top.toPlainString() + " when " + name + " is "
                        + ordering.getLast().toPlainString() + " or less, and otherwise nothing")
                : Optional.empty();
    }

    private static Optional<String> stretches(String name, NavigableMap<BigDecimal, String> byNumber) {
        List<String> parts = new ArrayList<>();
        BigDecimal from = byNumber.firstKey();
        for (Map.Entry<BigDecimal, String> each : byNumber.entrySet()) {
            Map.Entry<BigDecimal, String> next = byNumber.higherEntry(each.getKey());
            if (next == null || !next.getValue().equals(each.getValue())) {
                String first = from.toPlainString();
                String last = each.getKey().toPlainString();
                parts.add("'" + each.getValue() + "' when " + (parts.isEmpty() ? name : "it") + " is "
                        + (first.equals(last)
                                ? last
                                : parts.isEmpty()
                                        ? last + " or less"
                                        : next == null ? first + " or more" : "from " + first + " to " + last));
                from = next == null ? from : next.getKey();
            }
        }
        return parts.size() <= MOST_STRETCHES && 2 * parts.size() <= byNumber.size()
                ? Optional.of(String.join("; ", parts))
                : Optional.empty();
    }
}
