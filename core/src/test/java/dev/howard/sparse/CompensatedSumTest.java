package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The terms cancel down to a billionth of their size, where a plain sum would keep some six digits. */
final class CompensatedSumTest {
    private final Random random = new Random(1);
    private final CompensatedSum sum = new CompensatedSum();
    private BigDecimal exact = BigDecimal.ZERO;

    @Test
    void aLongSumIsRoundedOnce() {
        random.doubles(2000, -1e8, 1e8).forEach(this::add);
        assertSurvivesCancelling();
    }

    @Test
    void differencesAndProductsLoseNothingEither() {
        for (int k = 0; k < 2000; k++) {
            double weight = random.nextDouble();
            double one = 1e8 * random.nextGaussian();
            double other = random.nextDouble();
            sum.addTimesDifference(weight, one, other);
            exact = exact.add(new BigDecimal(weight).multiply(new BigDecimal(one).subtract(new BigDecimal(other))));
        }
        assertSurvivesCancelling();
    }

    private void add(double term) {
        sum.add(term);
        exact = exact.add(new BigDecimal(term));
    }

    private void assertSurvivesCancelling() {
        add(1 - exact.doubleValue());
        assertThat(sum.value()).isCloseTo(exact.doubleValue(), within(Math.ulp(1.0)));
    }
}
