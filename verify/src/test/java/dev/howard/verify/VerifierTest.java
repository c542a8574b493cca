package dev.howard.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Space;
import dev.howard.oracle.Case;
import dev.howard.oracle.Case.Kind;
import dev.howard.oracle.Families;
import dev.howard.oracle.Table;
import dev.howard.oracle.Way;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.verify.Verdict.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** True answers are proven, also where brute force cannot go. {@code -Dhoward.models=N} sets the number of random models. */
final class VerifierTest {
    private static final int MODELS = Integer.getInteger("howard.models", 150);

    static byte[] bytes(Solution<?, ?> solution) {
        try {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            solution.writeCertificate(out);
            return out.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Certificate read(byte[] bytes) {
        try {
            return Certificate.read(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Verdict verdict(Solution<?, ?> solution) {
        return Verifier.verify(solution.mdp(), read(bytes(solution)));
    }

    static void assertProven(Solution<?, ?> solution) {
        Verdict verdict = verdict(solution);
        assertThat(solution.status().isComplete())
                .as("%s: %s", solution.objective(), solution)
                .isTrue();
        assertThat(verdict.result()).as("%s: %s", solution.objective(), verdict).isEqualTo(Result.PROVEN);
    }

    /** An optimal answer may lack a proof only where gains and losses cancel, or relative values pass the largest double. */
    private static void assertProvenUnlessItCancels(Solution<String, String> solution, Case test) {
        Verdict verdict = verdict(solution);
        boolean mustProve = verdict.result() == Result.CANNOT_TELL
                && solution.status().isComplete()
                && !test.oracle().cancels()
                && test.table().lines().stream()
                        .allMatch(line -> Math.abs(line.reward().doubleValue()) < 1e200);
        assertThat(verdict.result())
                .as("%s of %s with %s", verdict, solution, solution.entries())
                .isIn(mustProve ? List.of(Result.PROVEN) : List.of(Result.PROVEN, Result.CANNOT_TELL));
    }

    @ParameterizedTest
    @EnumSource
    void theAnswerOfEveryWayIsProven(Kind kind) {
        Case.forEach(Table::random, kind, MODELS, test -> {
            for (Way way : test.oracle().isRefusable() ? List.<Way>of() : Way.all(test.objective())) {
                Solver<String, String> solver = way.solver(test.mdp(), test.objective());
                for (Solver<String, String> each : List.of(
                        solver, solver.maxRounds(1 + test.random().nextInt(3)), solver.timeLimit(Duration.ZERO))) {
                    Case.naming(way, () -> assertProvenUnlessItCancels(each.solve(), test));
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void answersAtTheEdgeOfDoublesAreProven(Kind kind) {
        Case.forEach(Table::extreme, kind, MODELS, test -> {
            try {
                assertProvenUnlessItCancels(Solver.solve(test.mdp(), test.objective()), test);
            } catch (ModelException refused) {
                assertThat(test.oracle().isRefusable() || refused.getMessage().contains("too large"))
                        .isTrue();
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "discount_near_one, 0.999999",
        "mixed_scales, 0.9",
        "huge_penalty, 0.9",
        "long_corridor, 0.995",
        "zero_stake, 1",
        "zero_cycle_beats_exit, 1",
        "positive_cycle, 1",
        "endless_trap, 1",
        "mixed_sign_total, 1",
        "haddad_monmege, 1",
        "rare_exit, 1"
    })
    void hardCasesAreProven(String name, double discount) {
        assertProven(Solver.solve(Table.hardCase(name).mdp(), Objective.discounted(discount)));
    }

    @Test
    void wholeNumbersThatCancelAreProven() {
        Mdp<String, String> shaped =
                Table.parse("a,right,b,1,1\nb,left,a,1,-1\nb,right,goal,1,2").mdp();
        assertProven(Solver.solve(shaped, Objective.total()));
        assertProven(Solver.solve(shaped, Objective.total().until("goal").minimizing()));
        assertProven(
                Solver.solve(Table.parse("a,go,b,1,3\nb,go,c,1,-1\nc,go,a,1,-2").mdp(), Objective.average()));
    }

    @Test
    void finalValuesAreProven() {
        Mdp<String, String> mdp = Table.hardCase("finite_horizon").mdp();
        for (int steps : List.of(0, 1, 4)) {
            assertProven(Solver.of(mdp, Objective.discounted(0.9).within(steps).minimizing())
                    .finalValues(state -> 7.5 * mdp.indexOf(state))
                    .solve());
        }
    }

    @ParameterizedTest
    @EnumSource
    void theBenchmarkFamiliesAreProven(Families family) {
        Mdp<Integer, Integer> mdp = family.mdp();
        for (Objective objective : List.of(
                Objective.discounted(0.95),
                Objective.discounted(0.9999).minimizing(),
                Objective.average(),
                Objective.total(),
                Objective.reach("0").avoiding("7"),
                Objective.total().within(30))) {
            assertProven(Solver.solve(mdp, objective));
        }
    }

    /** Local moves with rare jumps, endings, terminal states and free loops, so that there are components of every kind. */
    private static Mdp<Integer, Integer> large(int states, Function<Random, Double> reward) {
        return Mdp.explorer(Space.range(states))
                .label("goal", state -> state % 97 == 0)
                .label("bad", state -> state % 89 == 1)
                .build((state, actions) -> {
                    Random random = new Random(31L * state + states);
                    for (int action = random.nextInt(500) == 0 ? -1 : random.nextInt(3); action >= 0; action--) {
                        int near = Math.floorMod(state + random.nextInt(9) - 4, states);
                        var choice = actions.add(action).reward(reward.apply(random));
                        switch (random.nextInt(20)) {
                            case 0 -> choice.to(near, 0.9).end(0.1, 0);
                            case 1, 2 -> choice.to(near, 0.7).to(random.nextInt(states), 0.3);
                            case 3, 4, 5 -> choice.to(near, 1);
                            default ->
                                choice.to(near, 0.6).to(Math.floorMod(state + random.nextInt(5) - 2, states), 0.4);
                        }
                    }
                });
    }

    @ParameterizedTest
    @CsvSource({"300", "5000", "100000"})
    void largeRandomModelsAreProven(int states) {
        Mdp<Integer, Integer> costly = large(states, random -> random.nextInt(4) == 0 ? 0 : -random.nextDouble());
        Mdp<Integer, Integer> mixed = large(states, random -> random.nextGaussian() - 1);
        assertProven(Solver.solve(mixed, Objective.discounted(0.99)));
        assertProven(Solver.solve(mixed, Objective.average()));
        assertProven(Solver.solve(mixed, Objective.total().until("goal").within(20)));
        assertProven(Solver.solve(costly, Objective.total()));
        assertProven(Solver.solve(costly, Objective.total().minimizing()));
        assertProven(Solver.solve(costly, Objective.total().until("goal")));
        assertProven(Solver.solve(costly, Objective.reach("goal").avoiding("bad")));
        assertProven(Solver.solve(costly, Objective.reach("goal").minimizing()));
    }
}
