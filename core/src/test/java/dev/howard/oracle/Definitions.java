package dev.howard.oracle;

import dev.howard.model.Objective;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Visits and action values, each put as the value of a changed table, so that the {@link Oracle} finds them exactly. */
public final class Definitions {
    /** A state from which one move is made, before the process goes on as usual. */
    private static final String PROBE = "<probe>";

    private Definitions() {}

    /** By starting state, the objective's worth of earning 1 for each step in a state that has actions. */
    public static Map<String, Exact> timeIn(
            String state, Table table, Objective objective, Function<String, List<String>> policy) {
        Table counting = new Table(table.lines().stream()
                .map(line -> copy(line, line.state(), line.state().equals(state) ? BigDecimal.ONE : BigDecimal.ZERO))
                .toList());
        return new Oracle(counting, objective).earned(policy);
    }

    /** What it is worth to take an action once, and a policy's after that. */
    public static Exact actionValue(
            String state, String action, Table table, Objective objective, Function<String, List<String>> policy) {
        Table probed = new Table(Stream.concat(
                        table.lines().stream(),
                        table.outcomes(state, action).stream().map(line -> copy(line, PROBE, line.reward())))
                .toList());
        return new Oracle(probed, objective)
                .earned(at -> at.equals(PROBE) ? List.of(action) : policy.apply(at))
                .get(PROBE);
    }

    private static Table.Line copy(Table.Line line, String state, BigDecimal reward) {
        return new Table.Line(state, line.action(), line.next(), line.probability(), reward, line.terminal());
    }
}
