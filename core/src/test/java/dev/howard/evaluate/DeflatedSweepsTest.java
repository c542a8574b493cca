package dev.howard.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.operator.Backups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class DeflatedSweepsTest {
    private static final int STATES = 20_000;

    /** Plain sweeps would need some 10,000, since the process ends with about 0.002 a step. */
    @ParameterizedTest
    @CsvSource({"0, 1", "0.8, 1", "0.8, 3"})
    void aChainThatMixesFastTakesFewSweepsHoweverSeldomItEnds(double mostStaying, int threads) {
        Random random = new Random(1);
        ChoicesBuilder builder = new ChoicesBuilder(STATES + 1, STATES, 7L * STATES);
        for (int state = 0; state < STATES; state++) {
            double ending = random.nextDouble(0.001, 0.003);
            double staying = 0.01 + mostStaying * random.nextDouble();
            builder.rows.add(STATES, ending);
            builder.rows.add(state, staying);
            random.ints(5, 0, STATES).forEach(next -> builder.rows.add(next, (1 - ending - staying) / 5));
            builder.finishPair(0, 0);
            builder.finishState();
        }
        builder.finishState();
        Choices process = builder.build(32 * Choices.ROUNDOFF);
        double[] truth = Vectors.tabulate(STATES + 1, state -> state == STATES ? 0 : 500 + random.nextDouble());
        double[] b = Vectors.tabulate(
                STATES + 1, state -> state == STATES ? 0 : truth[state] - process.rows.expect(state, truth));

        SparseProblem problem = SparseProblem.shortestPath(process);
        double[] x = new double[b.length];
        try (WorkerPool pool = new WorkerPool(threads)) {
            Chain chain = new Chain(problem, new Backups(problem, pool).rowsOf(process.firstPairs()), b);
            Effort effort =
                    new DeflatedSweeps(b.length, pool, () -> false).solve(chain, b, x, new Accuracy(1e-8, null));

            assertThat(effort.reached()).isTrue();
            assertThat(effort.sweeps()).isLessThan(40);
            assertThat(x).containsExactly(truth, within(1e-5));
        }
    }
}
