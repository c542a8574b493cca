package dev.howard.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.operator.Backups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class KrylovTest {
    /** Sweeps alone need more for each digit the wider the grid is, and well over a hundred for these. */
    @ParameterizedTest
    @CsvSource({"120, 1", "240, 1", "240, 3"})
    void aRandomWalkTakesFewSweepsHoweverWideItsGrid(int side, int threads) {
        Choices walk = walk(side);
        SparseProblem problem = SparseProblem.discounted(walk, 0.9999999);
        double[] x = new double[walk.states];
        double[] b = Arrays.copyOf(walk.reward, walk.states);
        try (WorkerPool pool = new WorkerPool(threads)) {
            Chain chain = new Chain(problem, new Backups(problem, pool).rowsOf(walk.firstPairs()), b);
            Effort effort = new KrylovEvaluator(pool, () -> false).solve(chain, b, x, new Accuracy(1e-6, null));
            assertThat(effort.reached()).isTrue();
            assertThat(effort.sweeps()).isLessThan(450);
            double worst = 0;
            for (int state = 0; state < x.length; state++) {
                worst = Math.max(worst, Math.abs(problem.q(state, x) - x[state]));
            }
            assertThat(worst).isLessThan(1e-3);
        }
    }

    private static Choices walk(int side) {
        int states = side * side;
        ChoicesBuilder walk = new ChoicesBuilder(states, states, 4L * states);
        for (int state = 0; state < states; state++) {
            int row = state / side;
            int column = state % side;
            walk.rows.add(row > 0 ? state - side : state, 0.25);
            walk.rows.add(row < side - 1 ? state + side : state, 0.25);
            walk.rows.add(column > 0 ? state - 1 : state, 0.25);
            walk.rows.add(column < side - 1 ? state + 1 : state, 0.25);
            walk.finishPair((row + 0.3 * column) / side - 0.6, 0);
            walk.finishState();
        }
        return walk.build(16 * Choices.ROUNDOFF);
    }
}
