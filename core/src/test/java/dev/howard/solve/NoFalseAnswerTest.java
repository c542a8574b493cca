package dev.howard.solve;

import static dev.howard.solve.AsWrittenTest.assertWorth;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import dev.howard.solve.Solution.Bounds;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Models on which a reduction is apt to go wrong: by stopping early, cancelling, underflow or a tie. */
final class NoFalseAnswerTest {
    /** An unrelated state whose row is long, and whose rewards are large. */
    private static final String UNRELATED = "\nfar,go,end,0.0002,-1e9".repeat(5000);

    private static Mdp<String, String> model(String lines) {
        return Table.parse(lines).mdp();
    }

    /** Whatever the status, the bounds hold the exact optimum. */
    private static Solution<String, String> solveTruly(String lines, Objective objective) {
        Solution<String, String> solution = Solver.solve(model(lines), objective);
        Promise.assertContains(solution, new Oracle(Table.parse(lines), objective).optimum());
        return solution;
    }

    @Test
    void anEarlyStopKnowsWhereTheProcessIsOver() {
        Mdp<String, String> mdp = model("s,go,s,0.5,1\ns,go,goal,0.5,1\ns,fall,trap,1,0\ns,turn,t,1,1\nt,back,s,1,3");
        Solution<String, String> reach =
                Solver.of(mdp, Objective.reach("goal").within(10)).maxRounds(3).solve();
        assertThat(reach.status()).isEqualTo(Status.ROUND_LIMIT);
        assertThat(reach.bounds("goal")).isEqualTo(new Bounds(1, 1));
        assertThat(reach.bounds("s")).isEqualTo(new Bounds(0, 1));
        Mdp<String, String> mixed =
                model("s,go,goal,1,1\ns,fall,trap,1,0\ns,turn,t,1,-1\nt,back,t,0.5,1\nt,back,s,0.5,1");
        Solution<String, String> total = Solver.of(
                        mixed, Objective.total().until("goal").minimizing())
                .timeLimit(Duration.ZERO)
                .solve();
        assertThat(total.status()).isEqualTo(Status.TIME_LIMIT);
        assertThat(total.bounds("trap").lower()).isEqualTo(Double.POSITIVE_INFINITY);
    }

    @Test
    void aPolicyKeepsItsOwnActionsInTheTarget() {
        Solver<String, String> solver =
                Solver.of(model("s,go,goal,1,1\ngoal,back,s,1,0\ngoal,stay,goal,1,0"), Objective.reach("goal"));
        assertThat(solver.evaluate(Policy.of(Map.of("s", "go", "goal", "stay"))).action("goal"))
                .isEqualTo("stay");
        assertThat(solver.evaluate(Policy.uniform()).shares("goal")).containsOnlyKeys("back", "stay");
        assertWorth(solver.evaluate(Policy.always("go")), "s", 1);
        assertThat(solver.improve(Policy.uniform()).changed()).isZero();
    }

    @Test
    void improvingIntoACycleOfNegativeCostIsRefused() {
        Solver<String, String> solver = Solver.of(
                model("a,out,goal,1,5\na,loop,a,1,-1"),
                Objective.total().until("goal").minimizing());
        assertThatThrownBy(() -> solver.improve(Policy.always("out")))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("cycle");
    }

    @Test
    void aBetterBiasBuysNoLowerGain() {
        for (String lines : List.of(
                "s,go,s,1,1\ns,try,s,1,2\ns,try,poor,1e-20,2\npoor,go,poor,1,0",
                "s,go,rich,1,0\ns,try,poor,1,1000\nrich,go,rich,1,1\npoor,go,poor,1,0.99999999999",
                "s,go,s,1,1\ns,try,t,1,5\nt,go,u,0.5,0\nt,go,t,0.5,0\nu,go,t,0.3,1.59999999998\nu,go,u,0.7,1.59999999998",
                "s,go,s,1,1\ns,try,t,1,9\nt,go,s,1,0\nt,go,poor,1e-18,0\npoor,go,poor,1,0")) {
            Improvement<String, String> step =
                    Solver.of(model(lines), Objective.average()).improve(Policy.always("go"));
            assertThat(step.after().action("s")).as(lines).isEqualTo("go");
            assertWorth(step.after(), "s", 1);
        }
    }

    @Test
    void aCycleKeepsItsSmallGain() {
        solveTruly("a,go,b,1,1\nb,go,a,1,-1\na,stop,end,1,5\na,go,a,1e-20,1", Objective.total());
        String cycle = "a,go,b,1,1e10\nb,go,a,1,-9999999999.998" + UNRELATED;
        Solution<String, String> average = solveTruly(cycle, Objective.average());
        assertThat(average.bounds("a").upper()).isGreaterThan(0.0009);
        assertThat(Solver.solve(model(cycle + "\na,stop,end,1,1e11"), Objective.total())
                        .bounds("a")
                        .upper())
                .isInfinite();
        solveTruly("a,go,b,1,1\nb,go,a,1,-1\nb,go,c,1e-40,-1\nc,go,a,1,5", Objective.average());
        solveTruly(
                "a,go,b,1,1\nb,go,a,1,-0.9999999999999\na,lose,a,1,-1e9",
                Objective.total().within(2));
    }

    @Test
    void aFairCycleIsWorthNothing() {
        assertWorth(
                Solver.solve(model("a,go,b,1,0.1\nb,go,c,1,0.2\nc,go,a,1,-0.3" + UNRELATED), Objective.average()),
                "a",
                0);
        assertWorth(
                Solver.solve(
                        model("a,go,b,1,0.1\nb,go,c,1,0.2\nc,go,a,1,-0.3"),
                        Objective.total().within(6)),
                "a",
                0);
        Mdp<Integer, String> walk = Mdp.explore(
                0,
                (at, actions) -> actions.add("go")
                        .reward(at)
                        .to(Math.min(at + 1, 40), 0.5)
                        .to(Math.max(at - 1, -40), 0.5));
        assertThat(Solver.solve(walk, Objective.average()).bounds(7)).isEqualTo(new Bounds(0, 0));
    }

    @Test
    void aMixtureKeepsItsSmallMean() {
        Mdp<String, String> mdp = model("s,win,s,1,1000000.000002\ns,lose,s,1,-1000000" + UNRELATED);
        assertThat(Solver.of(mdp, Objective.discounted(0.999))
                        .evaluate(Policy.uniform())
                        .bounds("s")
                        .contains(0.001))
                .isTrue();
        Solver<String, String> thirds =
                Solver.of(model("s,win,s,1,1\ns,lose,s,1,-1\ns,tip,s,1,3e-30"), Objective.discounted(0));
        assertThat(thirds.evaluate(Policy.uniform()).bounds("s").contains(1e-30))
                .isTrue();
        Solver<String, String> fair =
                Solver.of(model("s,a,s,0.5,1000\ns,a,s,0.5,-999.8\ns,b,s,1,-0.1"), Objective.total());
        assertWorth(fair.evaluate(Policy.uniform()), "s", 0);
        Solver<String, String> odds = Solver.of(model("s,win,s,1,9\ns,lose,s,1,-1"), Objective.total());
        assertWorth(odds.evaluate((state, available) -> Map.of("win", 0.1, "lose", 0.9)), "s", 0);
    }

    @Test
    void whatUnderflowsIsNotZero() {
        String steps = IntStream.range(0, 10)
                .mapToObj(k -> "s%d,go,s%d,1e-40,%d\ns%d,go,lost,1,0".formatted(k, k + 1, k / 9, k))
                .collect(Collectors.joining("\n"));
        for (Objective objective : List.of(Objective.reach("s10"), Objective.total(), Objective.discounted(0.5))) {
            for (Objective each : List.of(
                    objective,
                    objective.within(12),
                    objective.minimizing(),
                    objective.minimizing().within(12))) {
                assertThat(solveTruly(steps, each).status()).isEqualTo(Status.OPTIMAL);
                Solution<String, String> swept =
                        Solver.of(model(steps), each).method(Method.VALUE).solve();
                assertThat(swept.bounds("s0").upper()).isPositive();
            }
        }
    }

    @Test
    void aTinyRewardSurvivesAHugePenalty() {
        String lines = "s,earn,end,1,1e-200\ns,never,end,1,-1e308";
        for (Objective objective : List.of(
                Objective.discounted(0.9), Objective.total(), Objective.total().within(3))) {
            assertWorth(solveTruly(lines, objective), "s", 1e-200);
        }
    }

    @Test
    void aCycleThatCancelsAndCannotEndIsRefused() {
        assertThatThrownBy(() -> Solver.solve(model("a,go,b,1,1\nb,go,a,1,-1"), Objective.total()))
                .hasMessageContaining("no policy is sure to end");
    }

    @Test
    void shapingLeavesTheBestPolicyThatEnds() {
        Solution<String, String> best = solveTruly("a,right,b,1,1\nb,left,a,1,-1\nb,right,goal,1,2", Objective.total());
        assertWorth(best, "a", 3);
        assertThat(best.action("b")).isEqualTo("right");
        // Ending from a earns as much as going round ever does, and no more.
        assertThat(solveTruly("a,right,b,1,1\nb,left,a,1,-1\nb,right,goal,1,0", Objective.total())
                        .action("b"))
                .isEqualTo("right");
        String poorEnd = "a,right,b,1,1\nb,left,a,1,-1\nb,right,goal,1,-0.5";
        assertThatThrownBy(() -> Solver.solve(model(poorEnd), Objective.total()))
                .hasMessageContaining("state 'b'")
                .hasMessageContaining("--target");
        assertWorth(solveTruly(poorEnd, Objective.total().until("goal").minimizing()), "a", 0.5);
    }

    /** Shaping by a potential changes each value by that potential (Ng, Harada and Russell), and without it all are worth 1. */
    @Test
    void aShapedSlipperyGridIsSolved() {
        int side = 30;
        IntToDoubleFunction potential = cell -> -0.1 * Math.hypot(Math.floorDiv(cell, side), cell % side);
        Mdp<Integer, Integer> grid = Mdp.explore(side * side - 1, (cell, actions) -> {
            int[] next = {
                cell < side ? cell : cell - side,
                cell % side == 0 ? cell : cell - 1,
                cell + side < side * side ? cell + side : cell,
                cell % side == side - 1 ? cell : cell + 1
            };
            for (int action = 0; action < 4 && cell != 0; action++) {
                var choice = actions.add(action);
                for (int turn : new int[] {0, 1, 3}) {
                    int to = next[(action + turn) % 4];
                    choice.to(
                            to,
                            turn == 0 ? 0.8 : 0.1,
                            (to == 0 ? 1 : 0) + potential.applyAsDouble(to) - potential.applyAsDouble(cell));
                }
            }
        });
        Solution<Integer, Integer> best = Solver.solve(grid, Objective.total());
        assertThat(best.status()).isEqualTo(Status.OPTIMAL);
        for (int cell = 1; cell < side * side; cell++) {
            assertThat(best.bounds(cell).contains(1 - potential.applyAsDouble(cell)))
                    .as("cell %s", cell)
                    .isTrue();
        }
    }

    /** Each rung is an end component that shows only when the next is removed, and the walk over them is long. */
    @Test
    void graphAnalysisEndsWithTheTimeLimit() {
        int rungs = 100_000;
        Mdp<Integer, String> ladder = Mdp.explore(2, (state, actions) -> {
            if (state > 1 && state < 2 * rungs) {
                actions.add("across").to(state ^ 1, 1);
                actions.add("walk")
                        .reward(state == 2 ? 1 : 0)
                        .to(state + 2, 0.5)
                        .to(state - 2, 0.5);
            }
        });
        for (Objective objective : List.of(Objective.reach("0"), Objective.total())) {
            Solution<Integer, String> stopped =
                    Solver.of(ladder, objective).timeLimit(Duration.ZERO).solve();
            assertThat(stopped.status()).isEqualTo(Status.TIME_LIMIT);
            assertThat(stopped.bounds(0).lower()).isEqualTo(objective.target().isPresent() ? 1 : 0);
            assertThat(stopped.action(2)).isNotNull();
        }
    }
}
