package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class PolicyRowsTest {
    private final Random random = new Random(1);

    @Test
    void aSmallModelIsReadInPlace() {
        Choices choices = RandomChoices.of(random, 50, 4, 5);
        assertThat(followSomePolicies(choices).rows).isSameAs(choices.rows);
    }

    @Test
    void aLargeModelHasItsRowsCopied() {
        Choices choices = RandomChoices.of(random, 4000, 16, 20);
        assertThat(followSomePolicies(choices).rows).isNotSameAs(choices.rows);
    }

    private PolicyRows followSomePolicies(Choices choices) {
        try (WorkerPool pool = new WorkerPool(2)) {
            PolicyRows rows = new PolicyRows(choices, pool);
            double[] values = random.doubles(choices.states).toArray();
            int[] before = Vectors.filled(choices.states, Choices.NONE);
            long changes = 0;
            for (int round = 0; round < 4; round++) {
                int[] policy = RandomChoices.policy(random, choices);
                policy[random.nextInt(policy.length)] = Choices.NONE;
                rows.follow(policy, pool);
                for (int state = 0; state < policy.length; state++) {
                    assertThat(rows.expect(state, values)).isEqualTo(expectation(choices, policy[state], values));
                    changes += policy[state] == before[state] ? 0 : 1;
                }
                assertThat(rows.changes()).isEqualTo(changes);
                before = policy;
            }
            return rows;
        }
    }

    private static double expectation(Choices choices, int pair, double[] values) {
        double sum = 0;
        if (pair != Choices.NONE) {
            for (Map.Entry<Integer, Double> entry : RandomChoices.entries(choices.rows, pair)) {
                sum += entry.getValue() * values[entry.getKey()];
            }
        }
        return sum;
    }
}
