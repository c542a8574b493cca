package dev.howard.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import java.util.List;
import java.util.Map;

/** Holds solutions to what howard promises, against exact values. */
public final class Promise {
    private Promise() {}

    public static void assertOptimal(Solution<String, String> solution, Oracle oracle) {
        assertKept(solution, oracle.optimum());
        assertTrueBounds(solution, oracle);
    }

    /** The bounds hold the optimum and what the policy earns. */
    public static void assertTrueBounds(Solution<String, String> solution, Oracle oracle) {
        assertContains(solution, oracle.optimum());
        if (solution.objective().horizon().isEmpty()) {
            assertContains(solution, earned(solution, oracle));
        } else if (solution.objective().horizon().getAsInt() > 0) {
            solution.entries().stream()
                    .filter(entry -> entry.action() != null)
                    .forEach(entry -> assertContains(entry, oracle.firstMove(entry.state(), entry.action())));
        }
    }

    public static Map<String, Exact> earned(Solution<String, String> solution, Oracle oracle) {
        return oracle.earned(state -> List.of(solution.action(state)));
    }

    /** The run is complete, and its bounds hold the truth and are as tight as the default tolerance asks. */
    public static void assertKept(Solution<String, String> solution, Map<String, Exact> truth) {
        assertThat(solution.status().isComplete())
                .as("%s with %s", solution, solution.entries())
                .isTrue();
        assertContains(solution, truth);
        double largest = truth.values().stream()
                .mapToDouble(value -> Math.abs(value.toDouble()))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        double floor = solution.objective().criterion() == Objective.Criterion.REACH ? 1e-280 : Math.min(1, largest);
        for (var entry : solution.entries()) {
            double exact = truth.get(entry.state()).toDouble();
            if (Double.isInfinite(exact)) {
                assertThat(List.of(entry.lower(), entry.value(), entry.upper())).containsOnly(exact);
            } else {
                double allowed = 1e-6 * Math.max(Math.abs(exact), floor);
                assertThat(entry.value() - entry.lower()).as("%s", entry).isBetween(0.0, allowed);
                assertThat(entry.upper() - entry.value()).as("%s", entry).isBetween(0.0, allowed);
            }
        }
    }

    public static void assertContains(Solution<String, String> solution, Map<String, Exact> truth) {
        solution.entries().forEach(entry -> assertContains(entry, truth.get(entry.state())));
    }

    private static void assertContains(Solution.Entry<String, String> entry, Exact truth) {
        assertThat(truth).as("%s", entry).isBetween(Exact.of(entry.lower()), Exact.of(entry.upper()));
    }
}
