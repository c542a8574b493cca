package dev.howard.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes on which solving without a discount is apt to stall, or to run out of digits. Each answer must also be proven. */
final class HardShapesTest {
    private static Solution<Integer, String> proven(Mdp<Integer, String> mdp, Objective objective) throws IOException {
        Solution<Integer, String> best = Solver.solve(mdp, objective);
        assertThat(best.status()).isEqualTo(Status.OPTIMAL);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        best.writeCertificate(bytes);
        Verdict verdict = Verifier.verify(mdp, Certificate.read(new ByteArrayInputStream(bytes.toByteArray())));
        assertThat(verdict.result()).as(verdict.reason()).isEqualTo(Verdict.Result.PROVEN);
        return best;
    }

    private static void assertHolds(Solution<Integer, String> best, int state, double truth) {
        double slack = 1e-11 * Math.abs(truth);
        assertThat(truth)
                .isBetween(
                        best.bounds(state).lower() - slack, best.bounds(state).upper() + slack);
    }

    /** Each rung is a ring that shows as an end component only when the next is removed. The walk over them is fair. */
    @ParameterizedTest
    @ValueSource(ints = {2, 40})
    void aLadderOfRings(int ring) throws IOException {
        int rungs = 12_000 / ring;
        Mdp<Integer, String> ladder = Mdp.explorer(List.of(ring))
                .label("bottom", state -> state < ring)
                .build((state, actions) -> {
                    if (state >= ring && state < ring * rungs) {
                        actions.add("round").to(state / ring * ring + (state + 1) % ring, 1);
                        actions.add("walk").to(state + ring, 0.5).to(state - ring, 0.5);
                    }
                });
        assertHolds(proven(ladder, Objective.reach("bottom")), ring * (rungs / 4), 0.75);
    }

    /** Two wells, with about 1e60 steps between them, or one. The shares of time follow from detailed balance. */
    @ParameterizedTest
    @ValueSource(ints = {0, 150})
    void aBirthAndDeathChain(int ridge) throws IOException {
        int last = 300;
        IntToDoubleFunction up = state -> state == last ? 0 : state < ridge || ridge == 0 ? 0.25 : 0.625;
        IntToDoubleFunction down = state -> state == 0 ? 0 : state < ridge || ridge == 0 ? 0.625 : 0.25;
        IntToDoubleFunction reward = state -> state == last ? 1 : 0;
        Mdp<Integer, String> chain = Mdp.explore(0, (state, actions) -> {
            for (int effort = 0; effort < 2; effort++) {
                actions.add("effort " + effort)
                        .reward(reward.applyAsDouble(state) - effort)
                        .to(Math.min(last, state + 1), up.applyAsDouble(state))
                        .to(Math.max(0, state - 1), down.applyAsDouble(state))
                        .to(state, 1 - up.applyAsDouble(state) - down.applyAsDouble(state));
            }
        });
        double weight = 1;
        double total = 1;
        for (int state = 1; state <= last; state++) {
            weight *= up.applyAsDouble(state - 1) / down.applyAsDouble(state);
            total += weight;
        }
        assertHolds(proven(chain, Objective.average()), 7, weight / total);
    }

    /** The value of stopping a fair walk is the least concave function above the prize. Here that is a chord over one valley. */
    @Test
    void aBorderWithFarToGo() throws IOException {
        int last = 20_000;
        IntToDoubleFunction prize = state -> 2 + Math.cos(2 * Math.PI * (state - 2500) / 15_000.0);
        Mdp<Integer, String> walk = Mdp.explore(1, (state, actions) -> {
            if (state >= 0) {
                actions.add("stop").reward(prize.applyAsDouble(state)).to(-1, 1);
            }
            if (state > 0 && state < last) {
                actions.add("go").to(state + 1, 0.5).to(state - 1, 0.5);
            }
        });
        Solution<Integer, String> best = proven(walk, Objective.total());
        assertHolds(best, last / 2, 3);
        assertThat(best.rounds()).hasSizeLessThan(60);
    }

    /** Rings that are left once in a million steps, for any other. Rich and poor ones alternate, and the best is to stay twice as long in the rich. */
    @Test
    void nearlyDecomposable() throws IOException {
        int groups = 200;
        Mdp<Integer, String> rings = Mdp.explore(0, (state, actions) -> {
            int group = state / 10;
            for (int slowness = 1; slowness <= 2; slowness++) {
                double leaves = 1e-6 / slowness;
                actions.add("pace " + slowness)
                        .reward(group % 2)
                        .to(group * 10 + (state + 1) % 10, 1 - leaves)
                        .to(((group + 2 * (state * 37 % 91) + 1) % groups) * 10, leaves);
            }
        });
        assertHolds(proven(rings, Objective.average()), 0, 2.0 / 3);
    }

    /** A long road leads to a small loop, which leads to another long road. Each step costs 1, and may fall off with 1e-3. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoopBetweenTwoRoads(boolean chance) throws IOException {
        Mdp<Integer, String> road = Mdp.explore(0, (state, actions) -> {
            if (state >= 0 && state < 2000) {
                double on = state == 1001 ? 0.5 : 1;
                actions.add("go")
                        .reward(1)
                        .to(state + 1, 0.999 * on)
                        .to(Math.min(state, 1000), 0.999 * (1 - on))
                        .to(-1, 0.001);
            }
        });
        double through = 0.5 * 0.999 * 0.999 / (1 - 0.5 * 0.999 * 0.999);
        double arrives = Math.pow(0.999, 1998) * through;
        assertHolds(
                proven(road, chance ? Objective.reach("2000") : Objective.total()),
                0,
                chance ? arrives : (1 - arrives) / 0.001);
    }
}
