package dev.howard.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Space;
import dev.howard.oracle.Exact;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Total and average reward by passes alone, against the exact oracle. */
final class UndiscountedBlocksTest {
    private static final int MODELS = Integer.getInteger("howard.models", 60);

    private static Objective objective(String name) {
        return switch (name) {
            case "total" -> Objective.total();
            case "cost" -> Objective.total().minimizing();
            case "cost until" -> Objective.total().until("s0").minimizing();
            case "reward until" -> Objective.total().until("s0");
            default -> Objective.average();
        };
    }

    /** Whatever the model, an answer has true bounds; the rest are refused, and then solved whole. */
    @ParameterizedTest
    @CsvSource({"total", "cost", "cost until", "reward until", "average"})
    void anyModelGetsTrueBoundsOrARefusal(String name) {
        Objective objective = objective(name);
        int inBlocks = 0;
        for (int seed = 0; seed < MODELS; seed++) {
            Random random = new Random(seed * 7919L);
            Table table = seed % 3 == 0 ? Table.extreme(random) : Table.random(random);
            Oracle oracle = new Oracle(table, objective);
            if (oracle.isRefusable()
                    || oracle.optimum().values().stream()
                            .anyMatch(value -> Math.abs(value.finite().doubleValue()) > 1e300)) {
                continue;
            }
            Mdp<String, String> mdp = Blocks.unstored(table);
            try {
                Solution<String, String> found = Solver.solve(mdp, objective);
                if (!mdp.isStored()) {
                    inBlocks++;
                    Promise.assertOptimal(found, oracle);
                }
                Solution<String, String> early = Solver.of(Blocks.unstored(table), objective)
                        .maxRounds(1 + seed % 90)
                        .solve();
                Promise.assertContains(early, oracle.optimum());
                if (Promise.earned(early, oracle).values().stream().allMatch(Exact::hasLimit)) {
                    Promise.assertTrueBounds(early, oracle);
                }
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ", " + objective + table, e);
            }
        }
        assertThat(inBlocks).isPositive();
    }

    /** The same outcomes with 95% of their probability. The rest goes to s0, which can then be reached whatever is done. */
    private static Table drainedTowardsS0(Table table) {
        List<Table.Line> lines = new ArrayList<>();
        for (String state : table.states()) {
            for (String action : table.actions(state).isEmpty() ? List.of("back") : table.actions(state)) {
                List<Table.Line> outcomes = table.outcomes(state, action);
                BigDecimal share = new BigDecimal(outcomes.isEmpty() ? "0" : "0.95");
                outcomes.forEach(line -> lines.add(new Table.Line(
                        state,
                        action,
                        line.next().equals(Table.NOWHERE) ? state : line.next(),
                        line.probability().multiply(share),
                        line.reward().abs(),
                        /* terminal= */ false)));
                lines.add(new Table.Line(
                        state, action, "s0", BigDecimal.ONE.subtract(share), BigDecimal.ONE, /* terminal= */ false));
            }
        }
        return new Table(lines);
    }

    @ParameterizedTest
    @CsvSource({"cost until", "reward until", "average"})
    void aModelThatSuitsIsSolvedAndEvaluatedInBlocks(String name) {
        Objective objective = objective(name);
        for (int seed = 0; seed < MODELS; seed++) {
            Table table = drainedTowardsS0(Table.random(new Random(seed * 7919L)));
            Oracle oracle = new Oracle(table, objective);
            if (oracle.optimum().values().stream().allMatch(Exact.of(0)::equals)) {
                continue;
            }
            Mdp<String, String> mdp = Blocks.unstored(table);
            try {
                Promise.assertOptimal(Solver.solve(mdp, objective), oracle);
                Promise.assertKept(Solver.of(mdp, objective).evaluate(Policy.uniform()), oracle.earned(table::actions));
                assertThat(mdp.isStored()).isFalse();
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ", " + objective + table, e);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "total | s0,go,end,1,-1; s1,spin,s2,1,-1; s2,spin,s1,1,-2 | from some state none does",
                "total | s0,spin,s1,1,-1; s1,spin,s0,1,-1 | from some state none does",
                "cost | s1,go,s0,1,5; s0,rest,s0,1,0 | mark a goal that only stays put as terminal",
                "total | s0,go,end,1,-1; s0,spin,s1,1,0; s1,spin,s0,1,0 | can go on for ever without losing",
                "total | s0,go,end,1,-1; s0,spin,s1,1,3; s1,spin,s0,1,-3 | can go on for ever without losing",
                "total | s0,go,end,1,-1; s0,spin,s1,1,3; s1,spin,s0,1,-2 | can go on for ever without losing",
                "cost until | s1,go,s0,0.5,1; s1,go,pit,0.5,1 | also ends in state 'pit'",
                "reward until | s1,go,s0,1,-1; s1,wait,s1,1,-1 | rewards of 0 or more",
                "average | s0,stay,s0,1,1; s1,spin,s2,1,2; s2,spin,s1,1,4 | the best gain depends on where the process starts",
                "average | s0,go,end,1,1 | a process that cannot end"
            })
    void anyOtherModelIsToldWhatItLacks(String name, String lines, String message) {
        Table table = Table.parse(lines.replace("; ", "\n"));
        for (long memory : new long[] {0, 1 << 20}) {
            assertThatThrownBy(() -> Blocks.solve(Blocks.unstored(table), objective(name), memory))
                    .isInstanceOf(NeedsWholeModel.class)
                    .hasMessageContaining(message);
        }
    }

    /** The cycle costs less than the penalty of the lower bound's proof, and a policy that takes it misses the target. */
    @Test
    void noLowerBoundIsGivenBeforeThePolicyIsKnownToEnd() {
        Table table = Table.parse("s1,spin,s1,1,-1e-12\ns1,go,s0,1,5\ns2,go,s0,1,5");
        for (int rounds = 1; rounds < 4; rounds++) {
            Mdp<String, String> mdp = Blocks.unstored(table);
            Solution<String, String> early =
                    Solver.of(mdp, objective("cost until")).maxRounds(rounds).solve();
            assertThat(early.bounds("s1").upper()).isInfinite();
        }
    }

    /** A fair walk between two walls takes {@code k (n - k)} steps from place k. Its blocks have 50 states or so. */
    @Test
    void aWalkAcrossManyBlocksTakesItsTextbookTime() {
        int n = 1000;
        Mdp<Integer, String> walk = Mdp.<Integer, String>over(Space.range(n + 1), (at, actions) -> {
                    if (at > 0 && at < n) {
                        actions.add("step").reward(1).to(at - 1, 0.5).to(at + 1, 0.5);
                    }
                })
                .within(25_000);
        Solution<Integer, String> found =
                Solver.of(walk, Objective.total()).threads(1).solve();
        assertThat(found.status()).isEqualTo(Status.OPTIMAL);
        assertThat(walk.isStored()).isFalse();
        IntStream.rangeClosed(0, n)
                .forEach(k -> assertThat(found.bounds(k).contains(k * (n - k)))
                        .as("%d", k)
                        .isTrue());
    }

    /** A ring is periodic, so backups alone never settle. Its gain is the mean reward; its bias needs the stored model. */
    @Test
    void aRingHasTheMeanOfItsRewards() {
        int n = 1000;
        Mdp<Integer, String> ring = Mdp.<Integer, String>over(
                        Space.range(n),
                        (at, actions) -> actions.add("on").reward(at).to((at + 1) % n, 1))
                .within(20_000);
        Solution<Integer, String> found =
                Solver.of(ring, Objective.average()).threads(1).solve();
        assertThat(found.status()).isEqualTo(Status.OPTIMAL);
        assertThat(ring.isStored()).isFalse();
        assertThat(found.bounds(7).contains((n - 1) / 2.0)).isTrue();
        assertThat(found.bias(1) - found.bias(0)).isBetween(499.49, 499.51);
    }
}
