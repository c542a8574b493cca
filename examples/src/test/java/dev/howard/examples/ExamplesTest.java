package dev.howard.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.examples.Gridworld.Cell;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.model.Problem;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The figures are those of Sutton and Barto, chapter 4, or are worked by hand. */
class ExamplesTest {
    private static <S, A> Solver<S, A> solver(Problem<S, A> problem) {
        return Solver.of(problem.mdp(), problem.objective());
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "THREE_STATE") // It is a table, and so always stored.
    void storedAndUnstoredRunsAgree(Example example) {
        Problem<?, ?> problem = example.create();
        Objective own = problem.objective();
        assertAgree(problem.mdp(), own.discount() < 1 ? own : Objective.discounted(0.99));
        assertAgree(problem.mdp(), Objective.total().within(5));
    }

    private static <S, A> void assertAgree(Mdp<S, A> stored, Objective objective) {
        Mdp<S, A> unstored = stored.within((12 * stored.transitionCount() + 24 * stored.pairCount()) / 50);
        Solution<S, A> found = Solver.solve(unstored, objective);
        assertThat(unstored.isStored()).isFalse();
        assertThat(found.status()).isEqualTo(Status.OPTIMAL);
        for (var entry : Solver.solve(stored, objective).entries()) {
            assertThat(found.bounds(entry.state()).lower()).isLessThanOrEqualTo(entry.upper());
            assertThat(found.bounds(entry.state()).upper()).isGreaterThanOrEqualTo(entry.lower());
        }
    }

    @Test
    void threeStatesImproveToGo() {
        var step = solver(new ThreeState()).improve(Policy.of(Map.of(0, "stay", 1, "go")));
        assertThat(step.before().value(0)).isCloseTo(-10, within(1e-5));
        assertThat(step.before().value(1)).isCloseTo(4, within(1e-5));
        assertThat(Stream.of(0, 1).map(step.after()::action)).containsExactly("go", "go");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, -14", "2, -20", "3, -22"})
    void gridworldUnderTheUniformPolicy(int column, double value) {
        assertThat(solver(new Gridworld()).evaluate(Policy.uniform()).value(new Cell(0, column)))
                .isCloseTo(value, within(1e-4));
    }

    @Test
    void jacksCarRentalTakesFiveRounds() {
        var best = solver(new JacksCarRental())
                .method(Method.POLICY)
                .tolerance(1e-10)
                .startFrom(Policy.always(0))
                .solve();
        assertThat(best.rounds()).extracting(Round::changed).containsExactly(318, 272, 79, 8, 0);
        var values = best.entries().stream().mapToDouble(Solution.Entry::value).summaryStatistics();
        assertThat(values.getMin()).isCloseTo(421.414063, within(1e-6));
        assertThat(values.getMax()).isCloseTo(636.989607, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"25, 0.16", "50, 0.4", "75, 0.64"})
    void gamblerPlaysBoldly(int capital, double chance) {
        assertThat(solver(new Gambler()).solve().value(capital)).isCloseTo(chance, within(1e-6));
    }

    @Test
    void aSlipBesideTheGoalCostsAStep() {
        SlipperyGrid grid = new SlipperyGrid();
        grid.map = ".G";
        assertThat(solver(grid).solve().value(new SlipperyGrid.Cell(0, 0)))
                .isCloseTo((0.8 - 0.2 * 0.04) / (1 - 0.2 * 0.95), within(1e-6));
    }

    @Test
    void everyExampleSolves() {
        assertThat(Example.values())
                .allMatch(example -> solver(example.create()).solve().status().isComplete());
    }
}
