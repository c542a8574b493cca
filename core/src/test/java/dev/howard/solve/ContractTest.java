package dev.howard.solve;

import static dev.howard.oracle.Case.naming;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.oracle.Case;
import dev.howard.oracle.Case.Kind;
import dev.howard.oracle.Exact;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import dev.howard.oracle.Way;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every method and evaluator, under every criterion, against exact rationals. {@code -Dhoward.models=N} sets the number of
 * random models for each kind of objective.
 */
final class ContractTest {
    private static final int MODELS = Integer.getInteger("howard.models", 150);

    @ParameterizedTest
    @CsvSource({
        "exact_ties, 0.98",
        "ulp_near_ties, 0.9",
        "discount_zero, 0",
        "discount_near_one, 0.999999",
        "mixed_scales, 0.9",
        "huge_penalty, 0.9",
        "flat_rewards, 0.95",
        "long_corridor, 0.995",
        "unavailable_actions, 0.9",
        "duplicate_rows, 0.9",
        "terminal_flag, 0.9",
        "rounded_thirds, 0.99",
        "awkward_labels, 0.9",
        "zero_cycle_tie, 1",
        "zero_stake, 1",
        "zero_cycle_beats_exit, 1",
        "improper_first_policy, min",
        "positive_cycle, 1",
        "endless_trap, 1",
        "mixed_sign_total, 1",
        "haddad_monmege, 1",
        "rare_exit, 1",
        "average_periodic, average",
        "average_multichain, average",
        "finite_horizon, horizon"
    })
    void hardCases(String name, String kind) {
        Objective objective = switch (kind) {
            case "min" -> Objective.total().minimizing();
            case "average" -> Objective.average();
            case "horizon" -> Objective.total().within(4);
            default -> Objective.discounted(Double.parseDouble(kind));
        };
        Table table = Table.hardCase(name);
        Mdp<String, String> mdp = table.mdp();
        Oracle oracle = new Oracle(table, objective);
        if (objective.criterion() == Criterion.DISCOUNTED) {
            oracle.iterateFrom(Solver.solve(mdp, objective)::action);
        }
        // These two are built to take sweeps by the tens of millions.
        boolean slow = name.equals("haddad_monmege") || name.equals("discount_near_one");
        for (Way way : Way.all(objective)) {
            if (!slow || !way.onlySweeps() || Boolean.getBoolean("howard.slow")) {
                naming(
                        way,
                        () -> Promise.assertOptimal(way.solver(mdp, objective).solve(), oracle));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyWayFindsTheOptimumOrRefusesASumWithNoLimit(Kind kind) {
        forRandomCases(kind, MODELS, test -> {
            for (Way way : Way.all(test.objective())) {
                Solver<String, String> solver = way.solver(test.mdp(), test.objective());
                if (test.oracle().isRefusable()) {
                    assertThatThrownBy(solver::solve)
                            .isInstanceOf(ModelException.class)
                            .hasMessageContaining("no limit from state 's");
                } else {
                    naming(way, () -> Promise.assertOptimal(solver.solve(), test.oracle()));
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HORIZON")
    void anyStartLeadsToTheOptimum(Kind kind) {
        forSolvableCases(kind, test -> {
            double[] values =
                    test.random().doubles(test.mdp().states().size(), -50, 50).toArray();
            for (Way way : Way.all(test.objective())) {
                Solver<String, String> solver = way.solver(test.mdp(), test.objective());
                for (Solver<String, String> started : List.of(
                        solver.startFrom(Policy.of(test.somePolicy())),
                        solver.startFrom(Policy.uniform()),
                        solver.startValues(state -> values[test.mdp().indexOf(state)]))) {
                    naming(way, () -> Promise.assertOptimal(started.solve(), test.oracle()));
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void everyWayEvaluatesDeterministicAndStochasticPolicies(Kind kind) {
        forRandomCases(
                kind,
                MODELS / 2,
                test -> test.policies().forEach(given -> {
                    Policy<String, String> policy = given.getKey();
                    Map<String, Exact> truth = given.getValue();
                    for (Way way : Way.all(test.objective())) {
                        Solver<String, String> solver = way.solver(test.mdp(), test.objective());
                        if (truth.values().stream().allMatch(Exact::hasLimit)) {
                            naming(way, () -> Promise.assertKept(solver.evaluate(policy), truth));
                        } else {
                            assertThatThrownBy(() -> solver.evaluate(policy)).isInstanceOf(ModelException.class);
                        }
                    }
                }));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HORIZON")
    void improvementNeverMakesAPolicyWorse(Kind kind) {
        forRandomCases(
                kind,
                MODELS / 2,
                test -> test.policies().forEach(given -> {
                    Map<String, Exact> before = given.getValue();
                    Improvement<String, String> step = unlessRefused(
                            test,
                            before,
                            () -> Solver.of(test.mdp(), test.objective()).improve(given.getKey()));
                    if (step != null) {
                        Map<String, Exact> after = Promise.earned(step.after(), test.oracle());
                        Promise.assertKept(step.after(), after);
                        after.forEach((state, value) -> assertThat(
                                        test.oracle().better().compare(value, before.get(state)))
                                .as("state %s goes from %s to %s", state, before.get(state), value)
                                .isNotNegative());
                        if (step.changed() == 0 && (kind == Kind.DISCOUNTED || kind == Kind.AVERAGE)) {
                            Promise.assertKept(step.after(), test.oracle().optimum());
                        }
                    }
                }));
    }

    /** Null after a refusal, which a sum with no limit must be the reason for. */
    private static <T> T unlessRefused(Case test, Map<String, Exact> earned, Supplier<T> work) {
        try {
            return work.get();
        } catch (ModelException e) {
            assertThat(e).hasMessageContaining("no limit");
            assertThat(test.oracle().isRefusable() || !earned.values().stream().allMatch(Exact::hasLimit))
                    .as("%s", e)
                    .isTrue();
            return null;
        }
    }

    @ParameterizedTest
    @EnumSource
    void theBoundsOfAStoppedRunAreTrue(Kind kind) {
        forSolvableCases(kind, test -> {
            for (Way way : Way.all(test.objective())) {
                Solver<String, String> solver = way.solver(test.mdp(), test.objective());
                for (Solver<String, String> limited :
                        List.of(solver.maxRounds(1 + test.random().nextInt(3)), solver.timeLimit(Duration.ZERO))) {
                    Solution<String, String> stopped = limited.solve();
                    naming(
                            way,
                            () -> Promise.assertContains(stopped, test.oracle().optimum()));
                    if (Promise.earned(stopped, test.oracle()).values().stream().allMatch(Exact::hasLimit)) {
                        naming(way, () -> Promise.assertTrueBounds(stopped, test.oracle()));
                    }
                }
            }
            test.policies().stream()
                    .filter(given -> given.getValue().values().stream().allMatch(Exact::hasLimit))
                    .forEach(given -> Promise.assertContains(
                            Solver.of(test.mdp(), test.objective()).maxRounds(1).evaluate(given.getKey()),
                            given.getValue()));
        });
    }

    @ParameterizedTest
    @EnumSource
    void theBoundsAreTrueAtTheEdgeOfDoubles(Kind kind) {
        List<Status> statuses = new ArrayList<>();
        Case.forEach(Table::extreme, kind, 2 * MODELS, test -> {
            if (test.oracle().isRefusable()) {
                return;
            }
            Solution<String, String> solution;
            try {
                solution = Solver.solve(test.mdp(), test.objective());
            } catch (ModelException e) {
                assertThat(e).hasMessageContaining("too large for a double");
                assertThat(test.oracle().optimum().values())
                        .anyMatch(value -> value.special() == 0 && Math.abs(value.toDouble()) > 1e307);
                return;
            }
            if (isWithinDoubles(test)) {
                statuses.add(solution.status());
            }
            if (solution.status() == Status.PRECISION_LIMIT) {
                Promise.assertContains(solution, test.oracle().optimum());
            } else {
                Promise.assertOptimal(solution, test.oracle());
            }
        });
        assertThat(Collections.frequency(statuses, Status.OPTIMAL)).isGreaterThan(statuses.size() * 9 / 10);
    }

    /** Whether no product of a model's numbers is apt to underflow. The others must get true bounds, and no more. */
    private static boolean isWithinDoubles(Case test) {
        return test.table().lines().stream()
                .allMatch(line ->
                        line.probability().scale() < 100 && line.reward().scale() < 100);
    }

    @ParameterizedTest
    @EnumSource(names = "AVERAGE")
    void theBiasIsThatOfThePolicy(Kind kind) {
        forSolvableCases(kind, test -> {
            Solution<String, String> best = Solver.solve(test.mdp(), test.objective());
            test.oracle()
                    .bias(state -> List.of(best.action(state)))
                    .forEach((state, bias) -> assertThat(best.bias(state))
                            .isCloseTo(bias.toDouble(), within(1e-6 * (1 + Math.abs(bias.toDouble())))));
        });
    }

    private static void forSolvableCases(Kind kind, Consumer<Case> check) {
        forRandomCases(kind, MODELS / 2, test -> {
            if (!test.oracle().isRefusable()) {
                check.accept(test);
            }
        });
    }

    private static void forRandomCases(Kind kind, int count, Consumer<Case> check) {
        Case.forEach(Table::random, kind, count, check);
    }
}
