package dev.howard.certify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.operator.Backups;
import dev.howard.oracle.Table;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WideVector;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Each proof by itself, on values that no solver made. In the model, state 0 earns 1 and ends half the time, or ends at once for
 * 1.5; state 1 is terminal. So state 0 is worth 2, or 1 / (1 - 0.45) at a discount of 0.9.
 */
final class ProofsTest {
    private static final Choices COIN = IndexedMdp.of(Table.parse("s,toss,s,0.5,1\ns,toss,end,0.5,1\ns,stop,end,1,1.5")
                    .mdp())
            .choices();
    private static final SparseProblem TOTAL = SparseProblem.shortestPath(COIN);
    private static final int[] TOSS = {0, Choices.NONE};
    private static final int[] STOP = {1, Choices.NONE};

    private final WorkerPool pool = new WorkerPool(1);

    @Test
    void macQueensBoundsHoldTheOptimumFromAnyValues() {
        SparseProblem problem = SparseProblem.discounted(COIN, 0.9);
        Random random = new Random(1);
        for (int trial = 0; trial < 1000; trial++) {
            double[] values = random.doubles(2, -5, 5).toArray();
            int[] policy = (random.nextBoolean() ? TOSS : STOP).clone();
            double tie = random.nextBoolean() ? 0 : 100;
            double[] backup = new double[2];
            double forgone = new Backups(problem, pool)
                    .improve(values, policy, state -> tie, backup)
                    .forgone();
            Residual residual = Residual.measure(problem, values, backup, forgone, new double[2], pool);
            BoundedValues answer =
                    UniformBounds.of((Discounted) problem.kind(), residual).answer(COIN::isTerminal, policy, backup);
            assertThat(1 / 0.55).isBetween(answer.lower[0], answer.upper[0]);
            assertThat(policy[0] == 0 ? 1 / 0.55 : 1.5).isBetween(answer.lower[0], answer.upper[0]);
        }
    }

    private boolean slackProves(SparseProblem problem, double[] values, int[] policy, double radius) {
        return new StateBounds(problem, values, policy, pool)
                        .prove(new double[] {1e-9, 1e-9}, paying -> new double[] {radius, 0})
                != null;
    }

    @Test
    void slackTakesOnlyARadiusThatReachesTheTruth() {
        for (double value : new double[] {1.9, 2.1}) {
            assertThat(slackProves(TOTAL, new double[] {value, 0}, TOSS, 0.101)).isTrue();
            assertThat(slackProves(TOTAL, new double[] {value, 0}, TOSS, 0.099)).isFalse();
        }
        // Both the optimum and what the policy earns must be within it.
        for (double value : new double[] {1.5, 2}) {
            assertThat(slackProves(TOTAL, new double[] {value, 0}, STOP, 0.501)).isTrue();
            assertThat(slackProves(TOTAL, new double[] {value, 0}, STOP, 0.499)).isFalse();
        }
        assertThat(slackProves(TOTAL, new double[] {2, 0}, TOSS, Double.NaN)).isFalse();
    }

    @Test
    void slackRejectsValuesThatAreAllOffByOneAmount() {
        assertThat(slackProves(TOTAL, new double[] {2, 0}, TOSS, 1e-6)).isTrue();
        assertThat(slackProves(TOTAL, new double[] {12, 10}, TOSS, 1e-6)).isFalse();
    }

    @Test
    void slackRejectsAPolicyThatNeverEnds() {
        SparseProblem idle = SparseProblem.shortestPath(
                IndexedMdp.of(Table.parse("s,wait,s,1,0\ns,stop,end,1,3").mdp()).choices());
        assertThat(slackProves(idle, new double[] {3, 0}, new int[] {0, Choices.NONE}, 1))
                .isFalse();
    }

    private static boolean wideHolds(int direction, SparseProblem problem, double... values) {
        WideVector wide = new WideVector(values.length);
        IntStream.range(0, values.length).forEach(state -> wide.set(state, values[state]));
        return WideBounds.hold(problem, wide, direction);
    }

    @Test
    void wideBoundsHoldOnTheirOwnSideOnly() {
        SparseProblem tossing = TOTAL.with(COIN.following(TOSS));
        assertThat(wideHolds(1, TOTAL, 2 + 1e-12, 0)).isTrue();
        assertThat(wideHolds(1, TOTAL, 2 - 1e-12, 0)).isFalse();
        assertThat(wideHolds(-1, tossing, 2 - 1e-12, 0)).isTrue();
        assertThat(wideHolds(-1, tossing, 2 + 1e-12, 0)).isFalse();
        assertThat(wideHolds(1, TOTAL, -7, -10))
                .as("a terminal state is worth 0")
                .isFalse();
        assertThat(wideHolds(1, TOTAL, 3, Double.NaN)).isFalse();
    }
}
