package dev.howard.analyze;

import static dev.howard.analyze.Samples.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.analyze.Samples.Sample;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.oracle.Definitions;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class VisitsTest {
    @Test
    void agreeWithExactRationals() {
        List<Objective> objectives = List.of(
                Objective.discounted(0.9),
                Objective.total(),
                Objective.discounted(0.5).within(5));
        Samples.of(objectives, 400).forEach(sample -> {
            Visits<String> visits = Visits.of(sample.solver().evaluate(sample.policy()), List.of("s0"));
            for (String state : sample.table().states()) {
                if (!sample.table().actions(state).isEmpty()) {
                    assertNear(sample, visits.expected(state), exact(sample, state, sample.objective()), 1e-7);
                    assertNear(sample, visits.longRun(state), exact(sample, state, Objective.average()), 1e-9);
                }
            }
        });
    }

    private static double exact(Sample sample, String state, Objective objective) {
        return Definitions.timeIn(state, sample.table(), objective, sample.actions()::get)
                .get("s0")
                .toDouble();
    }

    /** The gambler's ruin: from k of n, a fair walk ends at n with chance k/n, after k(n - k) steps. */
    @Test
    void terminalStatesKeepWhatArrives() {
        Mdp<Integer, String> walk = Mdp.explore(300, (at, actions) -> {
            if (at > 0 && at < 1000) {
                actions.add("bet").to(at - 1, 0.5).to(at + 1, 0.5);
            }
        });
        Visits<Integer> visits = Visits.of(Solver.solve(walk, Objective.total()), List.of(300));
        assertThat(visits.longRun(1000)).isCloseTo(0.3, within(1e-9));
        assertThat(visits.longRun(0)).isCloseTo(0.7, within(1e-9));
        assertThat(walk.states().stream().mapToDouble(visits::expected).sum()).isCloseTo(300 * 700 + 1, within(1e-3));
    }

    /** Two queues with load 1/2 each have a geometric product law, whose far corner no double can hold a trip from. */
    @Test
    void largeChainHasItsKnownLaw() {
        int side = 120;
        Mdp<List<Integer>, String> queues = Mdp.explore(List.of(side, side), (at, actions) -> {
            int x = at.get(0);
            int y = at.get(1);
            actions.add("serve")
                    .to(List.of(Math.min(side, x + 1), y), 1.0 / 6)
                    .to(List.of(x, Math.min(side, y + 1)), 1.0 / 6)
                    .to(List.of(Math.max(0, x - 1), y), 1.0 / 3)
                    .to(List.of(x, Math.max(0, y - 1)), 1.0 / 3);
        });
        Visits<List<Integer>> visits = Visits.of(Solver.solve(queues, Objective.discounted(0.99)), Starts.of(queues));
        for (List<Integer> at : queues.states()) {
            assertNear(at, visits.longRun(at), Math.pow(0.5, 2 + at.get(0) + at.get(1)), 1e-10);
        }
        assertThat(queues.states().stream().mapToDouble(visits::expected).sum()).isCloseTo(100, within(1e-7));
    }

    /** A value is the visits times the rewards, and a gain the long-run shares times them. */
    @Test
    void weighRewardsToTheValuesOfLargeModels() {
        int states = 20_000;
        for (boolean cycle : List.of(false, true)) {
            Mdp<Integer, String> mdp = Mdp.explore(0, (at, actions) -> {
                Random random = new Random(at * 7919L);
                actions.add("go")
                        .reward(Math.sin(at) + 2)
                        .to((at + 1) % states, cycle ? 0.999 : 0.5)
                        .to(cycle ? 0 : random.nextInt(states), cycle ? 0.001 : 0.5);
            });
            Solution<Integer, String> solution = Solver.solve(mdp, Objective.discounted(0.9999));
            Visits<Integer> visits = Visits.of(solution, List.of(0));
            double value = 0;
            double gain = 0;
            for (int state : mdp.states()) {
                value += visits.expected(state) * mdp.reward(state, "go");
                gain += visits.longRun(state) * mdp.reward(state, "go");
            }
            assertNear(cycle, value, solution.value(0), 2e-6 * value);
            assertNear(cycle, gain, Solver.solve(mdp, Objective.average()).value(0), 2e-6 * gain);
        }
    }

    @Test
    void rareExitIsExactFromALoopAndRefusedFromACycle() {
        Mdp<String, String> loop =
                Table.parse("a,go,a,0.999999999999999,0\na,go,end,1e-15,0").mdp();
        assertThat(Visits.of(Solver.solve(loop, Objective.total()), List.of("a"))
                        .expected("a"))
                .isCloseTo(1e15, within(1e3));
        Mdp<String, String> cycle = Table.parse("a,go,b,0.999999999999999,0\na,go,end,1e-15,0\nb,go,a,1,0")
                .mdp();
        Visits<String> visits = Visits.of(Solver.solve(cycle, Objective.total()), List.of("a"));
        assertThatThrownBy(() -> visits.expected("a"))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("doubles");
    }
}
