package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.analyze.Comparison;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Space;
import dev.howard.oracle.Case;
import dev.howard.oracle.Case.Kind;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import dev.howard.store.IndexedList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** New rewards for an old model, warm starts, and a solution as arrays. */
final class SolveAgainTest {
    private static final int MODELS = 60;

    /** Waiting earns 1 a step. Going pays 2 and then earns 3 a step: at a discount of 0.5, waiting is worth 2 and going 1. */
    private static final Table FORK = Table.parse("a,wait,a,1,1\na,go,b,1,-2\nb,stay,b,1,3");

    @ParameterizedTest
    @EnumSource
    void newRewardsHaveTheirOwnOptimumFromScratchAndFromTheOldSolution(Kind kind) {
        Case.forEach(Table::random, kind, MODELS, test -> {
            Map<List<String>, BigDecimal> drawn = new HashMap<>();
            BiFunction<String, String, BigDecimal> reward = (state, action) -> drawn.computeIfAbsent(
                    List.of(state, action),
                    pair -> BigDecimal.valueOf(
                            test.random().nextInt(5) - 3, test.random().nextInt(2)));
            Table table = new Table(test.table().lines().stream()
                    .map(line -> new Table.Line(
                            line.state(),
                            line.action(),
                            line.next(),
                            line.probability(),
                            reward.apply(line.state(), line.action()),
                            line.terminal()))
                    .toList());
            Oracle oracle = new Oracle(table, test.objective());
            if (test.oracle().isRefusable() || oracle.isRefusable()) {
                return;
            }
            Solver<String, String> solver = Solver.of(test.mdp(), test.objective());
            Solution<String, String> old = solver.solve();
            Solver<String, String> again = solver.on(test.mdp()
                    .withRewards((state, action) -> reward.apply(state, action).doubleValue()));
            Promise.assertOptimal(again.solve(), oracle);
            if (kind != Kind.HORIZON) {
                Promise.assertOptimal(again.startFrom(old).solve(), oracle);
            }
            Promise.assertOptimal(old, test.oracle());
        });
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HORIZON")
    void theSolutionOfAnyOtherModelAndObjectiveIsASafeStart(Kind kind) {
        List<Objective> others = List.of(
                Objective.discounted(0.9).minimizing(),
                Objective.average(),
                Objective.total().until("s0").minimizing(),
                Objective.reach("s0"),
                Objective.total().within(2));
        Case.forEach(Table::random, kind, MODELS, test -> {
            Table other = Table.extreme(test.random());
            Solution<String, String> start;
            try {
                start = Solver.of(other.mdp(), others.get(test.random().nextInt(others.size())))
                        .maxRounds(5)
                        .solve();
            } catch (ModelException hasNoValue) {
                return;
            }
            if (!test.oracle().isRefusable()) {
                Promise.assertOptimal(
                        Solver.of(test.mdp(), test.objective()).startFrom(start).solve(), test.oracle());
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void theArraysAreFreshCopiesOfTheEntries(Kind kind) {
        Case.forEach(Table::random, kind, MODELS / 3, test -> {
            if (test.oracle().isRefusable()) {
                return;
            }
            Solution<String, String> best = Solver.solve(test.mdp(), test.objective());
            List.of(best.values(), best.lowerBounds(), best.upperBounds())
                    .forEach(array -> Arrays.fill(array, Double.NaN));
            Arrays.fill(best.actionNumbers(), 99);
            Promise.assertOptimal(best, test.oracle());
            assertArraysMatch(best);
        });
    }

    @Test
    void aStateThatMixesHasNoActionNumber() {
        Solution<String, String> mixed =
                Solver.of(FORK.mdp(), Objective.discounted(0.5)).evaluate(Policy.uniform());
        assertThat(mixed.actionNumbers()).containsExactly(Solution.NO_ACTION, 2);
    }

    /** An iteration shows its start. */
    @Test
    void aStartIsConvertedBetweenDirectionsAndScales() {
        Mdp<String, String> mdp = FORK.mdp();
        for (double unit : new double[] {1, 0x1p900}) {
            Mdp<String, String> scaled = mdp.withRewards(new double[] {unit, -2 * unit, 3 * unit});
            Solution<String, String> best = Solver.of(scaled, Objective.discounted(0.5))
                    .method(Method.POLICY)
                    .solve();
            Iteration<String, String> steps = Solver.of(
                            scaled, Objective.discounted(0.5).minimizing())
                    .startFrom(best)
                    .iterate();
            assertThat(steps.action("a")).isEqualTo("wait");
            assertThat(steps.value("a") / unit).isBetween(1.99999, 2.00001);
            assertThat(steps.value("b") / unit).isBetween(5.99999, 6.00001);
        }
    }

    /** The gain is 3 and the bias of a is 5 less than that of b, since going earns -2 in place of 3. */
    @Test
    void theAverageCriterionPassesOnItsRelativeValues() {
        Mdp<String, String> mdp = FORK.mdp();
        Solution<String, String> best = Solver.solve(mdp, Objective.average());
        Iteration<String, String> steps =
                Solver.of(mdp, Objective.discounted(0.5)).startFrom(best).iterate();
        assertThat(steps.value("b") - steps.value("a")).isBetween(4.9999, 5.0001);
    }

    @Test
    void anotherModelIsMatchedByStateAndAction() {
        Solution<String, String> best = Solver.solve(FORK.mdp(), Objective.discounted(0.5));
        Mdp<String, String> other = Table.parse("new,x,a,1,0\nb,leave,a,1,0\na,go,b,1,0\na,wait,a,1,0")
                .mdp();
        Iteration<String, String> steps =
                Solver.of(other, Objective.discounted(0.5)).startFrom(best).iterate();
        assertThat(other.states().stream().map(steps::action)).containsExactly("x", "leave", "wait");
        assertThat(steps.value("new")).isZero();
        assertThat(steps.value("b")).isBetween(5.99999, 6.00001);
    }

    @Test
    void theSameStructureIsAskedNothingByName() {
        AtomicInteger asked = new AtomicInteger();
        List<String> names = List.of("a", "b");
        List<String> counting = new IndexedList<>(
                names::size,
                state -> {
                    asked.incrementAndGet();
                    return names.get(state);
                },
                state -> {
                    asked.incrementAndGet();
                    return names.indexOf(state);
                });
        Mdp<String, String> mdp = FORK.mdp().renamed(counting, action -> action);
        Solver<String, String> solver = Solver.of(mdp, Objective.discounted(0.5));
        Solution<String, String> again = solver.on(mdp.withRewards(new double[] {0, -2, 3}))
                .startFrom(solver.solve())
                .solve();
        assertThat(again.actionNumbers()).containsExactly(1, 2);
        assertThat(again.values()[0]).isBetween(0.99999, 1.00001);
        assertThat(asked).hasValue(0);
    }

    /** A cost of 1 at every other step is worth 1 / (1 - 0.25) from an even state, and half of that from an odd one. */
    @Test
    void aModelThatIsNotStoredTakesNewRewardsAndAWarmStart() {
        Mdp<Integer, String> ring = Mdp.explorer(Space.range(50))
                .costs()
                .label("even", state -> state % 2 == 0)
                .build((state, actions) -> actions.add("go").reward(state).to((state + 1) % 50, 1));
        Solver<Integer, String> solver = Solver.of(ring.within(0).withRewards("even"), Objective.discounted(0.5));
        Solution<Integer, String> first = solver.solve();
        assertThat(first.bounds(48).contains(4.0 / 3)).isTrue();
        assertThat(first.bounds(49).contains(2.0 / 3)).isTrue();
        Solution<Integer, String> again =
                solver.startFrom(first).tolerance(1e-5).maxRounds(1).solve();
        assertThat(again.status()).isEqualTo(Status.OPTIMAL);
        assertThat(again.mdp().isStored()).isFalse();
        assertArraysMatch(again);
    }

    @Test
    void aSolverWithAStartComparesButTakesNoHorizon() {
        Solver<String, String> solver = Solver.of(FORK.mdp(), Objective.discounted(0.5));
        Solver<String, String> started = solver.startFrom(Policy.uniform());
        assertThat(Comparison.of(started, Policy.of(Map.of("a", "go", "b", "stay")), List.of("a"))
                        .loss())
                .isBetween(0.9999, 1.0001);
        assertThatThrownBy(() -> Solver.of(FORK.mdp(), Objective.total().within(3))
                        .startFrom(solver.solve())
                        .solve())
                .hasMessageContaining("finite horizon");
    }

    private static <S> void assertArraysMatch(Solution<S, String> solution) {
        int[] actions = solution.actionNumbers();
        assertThat(actions).hasSameSizeAs(solution.values()).hasSameSizeAs(solution.entries());
        for (int state = 0; state < actions.length; state++) {
            assertThat(solution.entries().get(state))
                    .isEqualTo(new Solution.Entry<>(
                            solution.mdp().states().get(state),
                            actions[state] == Solution.NO_ACTION
                                    ? null
                                    : solution.mdp().actions().get(actions[state]),
                            solution.values()[state],
                            solution.lowerBounds()[state],
                            solution.upperBounds()[state]));
        }
    }
}
