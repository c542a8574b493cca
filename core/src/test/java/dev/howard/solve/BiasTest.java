package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * For a small leak e, a policy's discounted value is gain / e + bias + O(e). The oracle solves for that in decimals of 120 digits, for
 * each policy.
 */
final class BiasTest {
    private static final MathContext DIGITS = new MathContext(120);
    private static final BigDecimal LEAK = new BigDecimal("1e-30");

    /** Few rewards and short rows make many policies tie in gain. */
    @Test
    void thePolicyHasTheBestBiasAndTheBoundsHoldIt() {
        for (int seed = 0; seed < Integer.getInteger("howard.models", 2000); seed++) {
            Random random = new Random(seed);
            int states = 2 + random.nextInt(4);
            double[][][] chances = new double[states][2][states];
            double[][] rewards = new double[states][2];
            for (int pair = 0; pair < 2 * states; pair++) {
                int next = random.nextInt(3) == 0 ? pair / 2 : random.nextInt(states);
                chances[pair / 2][pair % 2][next] += 0.75;
                chances[pair / 2][pair % 2][random.nextBoolean() ? next : random.nextInt(states)] += 0.25;
                rewards[pair / 2][pair % 2] = seed % 2 + (random.nextBoolean() ? 0 : random.nextInt(5) - 3);
            }
            Solution<Integer, Integer> best = Solver.solve(Mdp.ofDense(chances, rewards), Objective.average());
            int chosen = IntStream.range(0, states)
                    .map(state -> best.action(state) << state)
                    .sum();
            BigDecimal[] earned = values(chances, rewards, chosen, LEAK);
            BigDecimal[] doubled = values(chances, rewards, chosen, LEAK.add(LEAK));
            for (int policy = 0; policy < 1 << states; policy++) {
                BigDecimal[] other = values(chances, rewards, policy, LEAK);
                for (int state = 0; state < states; state++) {
                    assertThat(other[state].subtract(earned[state]).doubleValue())
                            .as("seed %d, policy %d", seed, policy)
                            .isLessThan(1e-5);
                }
            }
            for (int state = 0; state < states; state++) {
                double bias = doubled[state]
                        .add(doubled[state])
                        .subtract(earned[state])
                        .setScale(22, RoundingMode.HALF_EVEN)
                        .doubleValue();
                Solution.Bounds bounds = best.biasBounds(state);
                assertThat(bias).as("seed %d", seed).isBetween(bounds.lower(), bounds.upper());
                assertThat(bounds.upper() - bounds.lower()).as("seed %d", seed).isLessThan(1e-5);
            }
        }
    }

    /** By Gauss-Jordan elimination. Each bit of the policy is the action of a state. */
    private static BigDecimal[] values(double[][][] chances, double[][] rewards, int policy, BigDecimal leak) {
        int states = rewards.length;
        BigDecimal[][] rows = new BigDecimal[states][states + 1];
        for (int i = 0; i < states; i++) {
            for (int j = 0; j < states; j++) {
                rows[i][j] = BigDecimal.valueOf(i == j ? 1 : 0)
                        .subtract(BigDecimal.ONE
                                .subtract(leak)
                                .multiply(BigDecimal.valueOf(chances[i][policy >> i & 1][j])));
            }
            rows[i][states] = BigDecimal.valueOf(rewards[i][policy >> i & 1]);
        }
        for (int pivot = 0; pivot < states; pivot++) {
            for (int i = 0; i < states; i++) {
                BigDecimal factor = rows[i][pivot].divide(rows[pivot][pivot], DIGITS);
                for (int j = 0; j <= states && i != pivot; j++) {
                    rows[i][j] = rows[i][j].subtract(factor.multiply(rows[pivot][j]), DIGITS);
                }
            }
        }
        return IntStream.range(0, states)
                .mapToObj(i -> rows[i][states].divide(rows[i][i], DIGITS))
                .toArray(BigDecimal[]::new);
    }
}
