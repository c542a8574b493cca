package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class ExpectedRewardTest {
    private final Random random = new Random(1);

    /** It is reused, as the builders reuse it. */
    private final ExpectedReward reward = new ExpectedReward();

    @Test
    void theErrorBoundsTheDistanceFromTheDecimalsAndTheSignIsRight() {
        for (int trial = 0; trial < 2000; trial++) {
            reward.clear();
            int outcomes = random.nextInt(1, 30);
            BigDecimal mean = BigDecimal.ZERO;
            double total = 0;
            int left = 1000;
            for (int k = outcomes; k > 0; k--) {
                int thousandths = k == 1 ? left : random.nextInt(1, left / k + 1);
                left -= thousandths;
                BigDecimal chance = BigDecimal.valueOf(thousandths, 3);
                BigDecimal amount = BigDecimal.valueOf(random.nextInt(-9999, 9999), 2);
                reward.add(chance.doubleValue(), amount.doubleValue());
                mean = mean.add(chance.multiply(amount));
                total += chance.doubleValue();
            }
            // A price makes the bet fair, nearly fair or far from it.
            BigDecimal net = BigDecimal.valueOf(random.nextInt(-2, 3), random.nextInt(-2, 11));
            reward.add(net.subtract(mean).doubleValue());
            double found = reward.sum(total, outcomes);

            assertThat((int) Math.signum(found)).isEqualTo(net.signum());
            double roundings = 4 * (outcomes + 4) * Choices.ROUNDOFF * Math.abs(found);
            assertThat(found).isCloseTo(net.doubleValue(), within(reward.error() + roundings));
            assertThat(reward.error()).isLessThanOrEqualTo(Math.abs(found));
        }
    }

    @Test
    void aFairBetOfRoundedThirdsIsWorthNothing() {
        reward.add(1.0 / 3, 0.2);
        reward.add(1 - 1.0 / 3, -0.1);
        assertThat(reward.sum(1, 2)).isZero();
    }

    @Test
    void aSmallRewardBesideAFairBetIsNotLost() {
        reward.add(0.5, 1e6);
        reward.add(0.5, -1e6);
        reward.add(1e-30);
        assertThat(reward.sum(1, 2)).isCloseTo(1e-30, within(1e-45));
    }

    @Test
    void whatUnderflowsKeepsItsSign() {
        reward.add(1e-200, -1e-200);
        reward.add(1, 0);
        assertThat(reward.sum(1, 2)).isNegative();
    }
}
