package dev.howard.solve;

import static dev.howard.block.Blocks.unstored;
import static dev.howard.model.Space.axis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.method.Status;
import dev.howard.model.Dynamics;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Space;
import dev.howard.oracle.Families;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import dev.howard.store.SizeEstimate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models that are never stored. With no memory at all, each state is a block of its own. */
final class UnstoredTest {
    private static final int MODELS = Integer.getInteger("howard.models", 300);

    private static Objective objective(Random random) {
        Objective objective = Objective.discounted(new double[] {0, 0.5, 0.9, 0.99, 0.999, 1}[random.nextInt(6)]);
        objective =
                objective.discount() == 1 || random.nextInt(5) == 0 ? objective.within(random.nextInt(6)) : objective;
        return random.nextBoolean() ? objective.minimizing() : objective;
    }

    @Test
    void solvesAndEvaluatesWithThePromise() {
        for (int seed = 0; seed < MODELS; seed++) {
            Random random = new Random(seed * 7919L);
            Table table = Table.random(random);
            Objective objective = objective(random);
            Oracle oracle = new Oracle(table, objective);
            Mdp<String, String> mdp = unstored(table);
            try {
                Promise.assertOptimal(Solver.solve(mdp, objective), oracle);
                Promise.assertKept(Solver.of(mdp, objective).evaluate(Policy.uniform()), oracle.earned(table::actions));
                Promise.assertTrueBounds(Solver.of(mdp, objective).maxRounds(2).solve(), oracle);
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ", " + objective + table, e);
            }
            assertThat(mdp.isStored()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "mixed_scales, 0.9",
        "huge_penalty, 0.9",
        "discount_near_one, 0.999999",
        "exact_ties, 0.98",
        "ulp_near_ties, 0.9"
    })
    void hardCases(String name, double discount) {
        Table table = Table.hardCase(name);
        Objective objective = Objective.discounted(discount);
        Oracle oracle = new Oracle(table, objective);
        oracle.iterateFrom(Solver.solve(table.mdp(), objective)::action);
        Promise.assertOptimal(Solver.solve(unstored(table), objective), oracle);
    }

    /** Rewards from 1e-30 to 1e200, and rare events. */
    @Test
    void boundsHoldOnExtremeModels() {
        int complete = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            Random random = new Random(seed * 7919L);
            Table table = Table.extreme(random);
            Objective objective = objective(random);
            Solution<String, String> found = Solver.solve(unstored(table), objective);
            try {
                if (found.status().isComplete()) {
                    complete++;
                    Promise.assertKept(found, new Oracle(table, objective).optimum());
                }
                Promise.assertTrueBounds(found, new Oracle(table, objective));
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ", " + objective + table, e);
            }
        }
        assertThat(complete).isGreaterThan(MODELS * 3 / 4);
    }

    @Test
    void anInterruptGivesUpThePassThatItFallsIn() {
        AtomicInteger calls = new AtomicInteger();
        Mdp<Integer, String> ring = Mdp.over(Space.range(1000), (state, actions) -> {
            if (calls.incrementAndGet() == 2500) {
                Thread.currentThread().interrupt();
            }
            actions.add("go").reward(state == 0 ? 1 : 0).to((state + 1) % 1000, 1);
        });
        Solution<Integer, String> found =
                Solver.of(ring.within(0), Objective.discounted(0.5)).threads(1).solve();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(found.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(calls).hasValue(2500);
        assertThat(found.bounds(997).contains(0.125)).isTrue();
        assertThat(found.bounds(997).upper()).isLessThan(1);
    }

    /** The share of memory decides whether nothing, the policy's transitions, or also some blocks are kept. */
    @ParameterizedTest
    @CsvSource({"RANDOM, 0.05", "RANDOM, 0.7", "STOCK, 0.2", "RING, 0.9", "QUEUE, 0.8", "MAZE, 0.9"})
    void agreesWithTheStoredModel(Families family, double share) {
        Mdp<Integer, Integer> stored = family.mdp();
        List<Integer> states = stored.states();
        Mdp<Integer, Integer> code = Mdp.over(
                Space.of(states.size(), states::get, states::indexOf),
                (state, actions) -> stored.actions(state).forEach(action -> {
                    var choice = actions.add(action).reward(stored.reward(state, action));
                    stored.outcomes(state, action).forEach(outcome -> choice.to(outcome.next(), outcome.probability()));
                }));
        Mdp<Integer, Integer> mdp =
                code.within((long) (share * SizeEstimate.of(code).bytes()));
        Objective objective = Objective.discounted(0.98);
        Solution<Integer, Integer> expected =
                Solver.of(stored, objective).tolerance(1e-9).solve();
        Solution<Integer, Integer> found = Solver.solve(mdp, objective);
        Solution<Integer, Integer> earned =
                Solver.of(stored, objective).tolerance(1e-9).evaluate(found.policy());
        assertThat(mdp.isStored()).isFalse();
        assertThat(found.status()).isEqualTo(Status.OPTIMAL);
        for (int state : states) {
            for (Solution<Integer, Integer> other : List.of(expected, earned)) {
                assertThat(other.bounds(state).lower())
                        .isLessThanOrEqualTo(found.bounds(state).upper());
                assertThat(other.bounds(state).upper())
                        .isGreaterThanOrEqualTo(found.bounds(state).lower());
            }
        }
        assertThat(Solver.solve(mdp, objective).entries()).isEqualTo(found.entries());
        assertThat(mdp.transitionCount()).isEqualTo(stored.transitionCount());
        assertThat(mdp.pairCount()).isEqualTo(stored.pairCount());
        expected.actionValues(states.get(7))
                .forEach((action, q) -> assertThat(
                                found.actionValues(states.get(7)).get(action))
                        .isCloseTo(q, within(1e-2)));
    }

    @Test
    void finalValuesCountExceptInTerminalStates() {
        Mdp<Integer, String> code = Mdp.over(Space.range(3), (state, actions) -> {
            if (state < 2) {
                actions.add("go").reward(1).to(1, 0.5).to(2, 0.5);
            }
        });
        Mdp<Integer, String> mdp = code.within(0);
        Solution<Integer, String> found = Solver.of(mdp, Objective.total().within(1))
                .finalValues(state -> 10)
                .solve();
        assertThat(found.value(0)).isEqualTo(6);
        assertThat(found.value(2)).isZero();
        assertThat(mdp.isStored()).isFalse();
    }

    @Test
    void aModelThatFitsIsMadeOnceAndOnlyWhenItIsUsed() {
        AtomicInteger calls = new AtomicInteger();
        Mdp<Integer, String> mdp = Mdp.over(Space.range(10), (state, actions) -> {
            calls.incrementAndGet();
            actions.add("go").reward(1).to((state + 1) % 10, 1);
        });
        assertThat(calls).hasValue(0);
        assertThat(Solver.solve(mdp, Objective.discounted(0.5)).value(3)).isCloseTo(2, within(1e-5));
        assertThat(Solver.solve(mdp, Objective.average()).value(3)).isCloseTo(1, within(1e-5));
        assertThat(calls).hasValue(10);
    }

    @Test
    void faultsAreThoseOfAStoredModel() {
        Map<String, Dynamics<Integer, String>> faulty = Map.of(
                "state '4', action 'go': the probabilities sum to 0.9",
                (state, actions) -> actions.add("go").to(0, state >= 4 ? 0.9 : 1),
                "state '9', action 'go': the next state '10' is not among",
                (state, actions) -> actions.add("go").to(state + 1, 1),
                "state '5' has no action left",
                (state, actions) -> actions.add("go")
                        .reward(state == 5 ? Double.NEGATIVE_INFINITY : 0)
                        .to(0, 1));
        faulty.forEach((message, dynamics) -> {
            for (long memory : new long[] {0, 1L << 30}) {
                assertThatThrownBy(() -> Solver.solve(
                                Mdp.over(Space.range(10), dynamics).within(memory), Objective.discounted(0.9)))
                        .isInstanceOf(ModelException.class)
                        .hasMessageContaining(message);
            }
        });
    }

    private record Cell(int x, int y) {}

    @Test
    void aGridNumbersItsStatesWithTheLastAxisFastest() {
        Space<Cell> cells = Space.grid(at -> new Cell(at[0], at[1]), axis(Cell::x, -1, 0), axis(Cell::y, 3, 4));
        Mdp<Cell, String> mdp = Mdp.over(cells, (cell, actions) -> {});
        assertThat(mdp.states()).containsExactly(new Cell(-1, 3), new Cell(-1, 4), new Cell(0, 3), new Cell(0, 4));
        assertThat(mdp.states().indexOf(new Cell(-1, 5))).isEqualTo(-1);
        assertThatThrownBy(() ->
                        Space.grid(at -> new Cell(at[0], at[1]), axis(Cell::x, 0, 99_999), axis(Cell::y, 0, 99_999)))
                .hasMessageContaining("would have 10000000000");
        Space<Cell> swapped = Space.grid(at -> new Cell(at[1], at[0]), axis(Cell::x, 0, 1), axis(Cell::y, 0, 1));
        assertThatThrownBy(Mdp.over(swapped, (cell, actions) -> {})::store).hasMessageContaining("inverse");
    }
}
