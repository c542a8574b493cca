package dev.howard.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Table;
import dev.howard.solve.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded small models, each with an objective and a policy that mixes its actions here and there. */
final class Samples {
    static final List<Objective> OBJECTIVES = List.of(
            Objective.discounted(0.9),
            Objective.discounted(0.5).minimizing(),
            Objective.total(),
            Objective.total().until("s0").minimizing(),
            Objective.reach("s0"),
            Objective.reach("s0").minimizing(),
            Objective.average(),
            Objective.average().minimizing(),
            Objective.discounted(0.9).within(4),
            Objective.reach("s0").within(3));

    private Samples() {}

    record Sample(Table table, Objective objective, Map<String, List<String>> actions) {
        Solver<String, String> solver() {
            return Solver.of(table.mdp(), objective);
        }

        Oracle oracle() {
            return new Oracle(table, objective);
        }

        Policy<String, String> policy() {
            return (state, available) -> actions.get(state).stream()
                    .collect(Collectors.toMap(
                            Function.identity(),
                            action -> 1.0 / actions.get(state).size()));
        }
    }

    /** Leaves out those whose sums have no limit. */
    static Stream<Sample> of(List<Objective> objectives, int count) {
        Random random = new Random(1);
        return IntStream.range(0, count)
                .mapToObj(number -> {
                    Table table = Table.random(random);
                    Map<String, List<String>> actions = new HashMap<>();
                    for (String state : table.states()) {
                        List<String> all = table.actions(state);
                        boolean mixed = all.isEmpty() || random.nextInt(4) == 0;
                        actions.put(state, mixed ? all : List.of(all.get(random.nextInt(all.size()))));
                    }
                    return new Sample(table, objectives.get(number % objectives.size()), actions);
                })
                .filter(sample -> !sample.oracle().isRefusable()
                        && sample.oracle().earned(sample.actions::get).values().stream()
                                .allMatch(value -> value.hasLimit()));
    }

    static void assertNear(Object context, double actual, double exact, double error) {
        if (actual != exact) {
            assertThat(exact).as("%s: %s", context, actual).isFinite();
            assertThat(actual).as("%s", context).isCloseTo(exact, within(error));
        }
    }
}
