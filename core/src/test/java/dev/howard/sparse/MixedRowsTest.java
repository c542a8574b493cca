package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MixedRowsTest {
    @ParameterizedTest
    @CsvSource({"10, 4", "40, 30", "3000, 4"})
    void aStatesRowIsTheMixtureOfItsPairs(int states, int mostNext) {
        Random random = new Random(states);
        Choices choices = RandomChoices.of(random, states, 4, mostNext);
        double[] weight = random.doubles(choices.pairs(), 0.1, 1).toArray();
        double[] values = random.doubles(states).toArray();

        Choices chain = new MixedRows(choices, WorkerPool.SERIAL).chain(weight, 0, new double[states]);

        for (int state = 0; state < states; state++) {
            int[] pairs = choices.pairsOf(state);
            if (pairs.length > 0) {
                double mean = Arrays.stream(pairs)
                                .mapToDouble(pair -> weight[pair] * choices.rows.expect(pair, values))
                                .sum()
                        / Arrays.stream(pairs).mapToDouble(pair -> weight[pair]).sum();
                assertThat(chain.rows.expect(chain.row[chain.firstPair[state]], values))
                        .isCloseTo(mean, within(1e-13));
            }
        }
    }
}
