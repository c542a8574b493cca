package dev.howard.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.analyze.Samples.Sample;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.oracle.Exact;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution.Bounds;
import dev.howard.solve.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final Solver<String, String> COIN =
            Solver.of(Table.parse("a,bet,end,0.75,0\na,bet,end,0.25,8").mdp(), Objective.total());

    /** Of 95% intervals, at least 93 in 100 hold the exact value; the rest miss by chance or for a rare event. */
    @Test
    void longRunsAreFewerByDefaultAndTheIntervalStillHolds() {
        Mdp<Integer, String> coin =
                Mdp.explore(0, (_, actions) -> actions.add("toss").to(0, 0.5, 0).to(0, 0.5, 2));
        Returns returns = Simulation.optimal(Solver.of(coin, Objective.discounted(0.9999)))
                .run();
        assertThat(returns.runs()).isBetween(500, 1000);
        assertThat(returns.interval().contains(10_000)).isTrue();
    }

    @Test
    void intervalsHoldTheExactValues() {
        for (Objective objective : Samples.OBJECTIVES) {
            List<Boolean> held = new ArrayList<>();
            Samples.of(List.of(objective), 100).forEach(sample -> {
                held.add(holds(
                        sample,
                        Simulation.of(sample.solver(), sample.policy()).seed(held.size()),
                        sample.oracle().earned(sample.actions()::get).get(start(sample))));
                held.add(holds(
                        sample,
                        Simulation.optimal(sample.solver()).seed(held.size()),
                        sample.oracle().optimum().get(start(sample))));
            });
            assertThat(held.stream().filter(hit -> hit).count())
                    .as("%s", objective)
                    .isGreaterThan((long) (0.93 * held.size()));
        }
    }

    private static String start(Sample sample) {
        return sample.table().lines().get(sample.table().lines().size() - 1).state();
    }

    private static boolean holds(Sample sample, Simulation<String, String> simulation, Exact exact) {
        boolean average = sample.objective().criterion() == Criterion.AVERAGE;
        Bounds interval = (average ? simulation.steps(200) : simulation)
                .from(List.of(start(sample)))
                .run(1000)
                .interval();
        return new Bounds(interval.lower() - 1e-9, interval.upper() + 1e-9).contains(exact.toDouble());
    }

    @Test
    void spreadIsThatOfTheRewardsAsGiven() {
        Returns returns = Simulation.optimal(COIN).run(40_000);
        assertThat(List.of(returns.quantile(0), returns.quantile(0.7), returns.quantile(0.8), returns.quantile(1)))
                .containsExactly(0.0, 0.0, 8.0, 8.0);
        assertThat(returns.deviation()).isCloseTo(Math.sqrt(12), within(0.05));
        assertThat(returns.interval().upper() - returns.mean()).isCloseTo(1.96 * Math.sqrt(12) / 200, within(0.001));
    }

    @Test
    void runsDependOnTheSeedAloneAndReplay() {
        Simulation<String, String> simulation = Simulation.optimal(COIN).seed(5);
        double replayed = IntStream.range(0, 5000)
                .mapToDouble(run -> simulation.replay(run, step -> {}))
                .average()
                .orElseThrow();
        assertThat(simulation.threads(1).run(5000).mean()).isEqualTo(replayed);
        assertThat(simulation.threads(3).run(5000).mean()).isEqualTo(replayed);
        assertThat(simulation.seed(6).run(5000).mean()).isNotEqualTo(replayed);
    }

    @Test
    void runsThatAreCutShortSaySoAndWidenTheInterval() {
        Mdp<Integer, String> corridor = Mdp.explore(0, (at, actions) -> {
            if (at < 50) {
                actions.add("on").reward(1).to(at + 1, 1);
            }
        });
        Returns returns = Simulation.optimal(Solver.of(corridor, Objective.total()))
                .steps(20)
                .run(10);
        assertThat(returns.unfinished()).isEqualTo(10);
        assertThat(returns.mean()).isEqualTo(20);
        assertThat(returns.interval().contains(50)).isTrue();
    }

    @Test
    void finalValuesCount() {
        Solver<String, String> solver = Solver.of(
                        Table.parse("a,go,b,1,1\nb,go,a,1,1").mdp(),
                        Objective.discounted(0.5).within(3))
                .finalValues(state -> state.equals("b") ? 80 : 0);
        Simulation<String, String> simulation = Simulation.optimal(solver).from(List.of("a"));
        assertThat(simulation.run(2).mean()).isEqualTo(1 + 0.5 + 0.25 + 10);
        assertThat(simulation.finalValues(state -> 8).run(2).mean()).isEqualTo(1 + 0.5 + 0.25 + 1);
    }

    @Test
    void aModelForEachStepIsRefused() {
        Mdp<String, String> mdp = Table.parse("a,go,a,1,1").mdp();
        assertThatThrownBy(() -> Simulation.optimal(
                        Solver.of(mdp, Objective.total().within(2)).laterModels(step -> mdp)))
                .hasMessageContaining("one model");
    }

    @Test
    void theFiguresOfManyRunsAreThoseOfTheirReturns() {
        Mdp<String, String> walk =
                Table.parse("a,go,a,0.5,1\na,go,a,0.3,-2.5\na,go,end,0.2,0").mdp();
        Simulation<String, String> simulation = Simulation.optimal(Solver.of(walk, Objective.discounted(0.9)));
        int runs = 140_000;
        double[] all = IntStream.range(0, runs)
                .mapToDouble(run -> simulation.replay(run, step -> {}))
                .sorted()
                .toArray();
        double mean = Arrays.stream(all).sum() / runs;
        Returns returns = simulation.run(runs);
        assertThat(returns.mean()).isCloseTo(mean, within(1e-12));
        assertThat(returns.deviation())
                .isCloseTo(
                        Math.sqrt(Arrays.stream(all)
                                        .map(x -> (x - mean) * (x - mean))
                                        .sum()
                                / (runs - 1)),
                        within(1e-12));
        for (int percent = 0; percent <= 100; percent++) {
            assertThat(returns.quantile(percent / 100.0)).isEqualTo(all[Math.max(0, runs / 100 * percent - 1)]);
        }
    }

    @Test
    void stoppedRunsAreTheFirstOnes() {
        Thread caller = Thread.currentThread();
        AtomicInteger ended = new AtomicInteger();
        Mdp<String, String> coin = Table.parse("a,bet,a,0.75,0\na,bet,a,0.25,8").mdp();
        Simulation<String, String> simulation =
                Simulation.optimal(Solver.of(coin, Objective.total().within(5)));
        Returns stopped = simulation
                .finalValues(state -> {
                    if (ended.incrementAndGet() == 70_000) {
                        caller.interrupt();
                    }
                    return 0;
                })
                .run(1_000_000);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(stopped.runs()).isBetween(65_536, 131_072);
        assertThat(stopped.mean()).isEqualTo(simulation.run(stopped.runs()).mean());
    }

    @Test
    void aModelWithTooManyPayoutsSaysThatItKeptNone() {
        Mdp<Integer, String> mdp = Mdp.explore(0, (at, actions) -> {
            var choice = actions.add("draw");
            for (int prize = 0; prize < 1024; prize++) {
                choice.to((at + 1) % 2100, 1.0 / 1024, prize);
            }
        });
        assertThat(mdp.keepsPayouts()).isFalse();
        assertThat(mdp.payouts(3, "draw")).singleElement().matches(payout -> payout.reward() == 511.5);

        Simulation<Integer, String> simulation = Simulation.optimal(Solver.of(mdp, Objective.discounted(0.5)));
        Returns returns = simulation.run(100);
        assertThat(returns.knowsSpread()).isFalse();
        assertThat(returns.deviation()).isNaN();
        assertThat(returns.quantile(0.5)).isNaN();
        assertThat(1023.0)
                .isBetween(returns.interval().lower(), returns.interval().upper());
        assertThat(simulation.replay(0, step -> assertThat(step.reward()).isNaN()))
                .isNaN();
        assertThat(Explanation.of(simulation.solution())
                        .outcomes(3, "draw")
                        .get(0)
                        .reward())
                .isNaN();
    }
}
