package dev.howard.solve;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class EstimateTest {
    private static Estimate mean(double... numbers) {
        return Estimate.mean(numbers.length, k -> new Estimate(numbers[k], numbers[k], numbers[k]));
    }

    @Test
    void theBoundsOfAMeanHoldTheExactOne() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 2000; trial++) {
            int exponent = new int[] {-1074, -1030, 0, 1023}[trial % 4];
            double[] numbers = random.doubles(1 + random.nextInt(40), trial % 3 == 0 ? -2 : 1, 2)
                    .map(number -> Math.scalb(number, exponent))
                    .toArray();
            BigDecimal sum = Arrays.stream(numbers).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal count = BigDecimal.valueOf(numbers.length);
            Estimate mean = mean(numbers);
            assertThat(sum)
                    .isBetween(
                            new BigDecimal(mean.lower()).multiply(count), new BigDecimal(mean.upper()).multiply(count));
            assertThat(mean.value()).isBetween(mean.lower(), mean.upper());
            assertThat(mean.upper() - mean.lower()).isLessThan(Math.scalb(1e-14, exponent) + 1e-320);
        }
    }

    @Test
    void equalNumbersAndInfinitiesAreExact() {
        assertThat(mean(0.1, 0.1, 0.1)).isEqualTo(new Estimate(0.1, 0.1, 0.1));
        assertThat(mean(1, POSITIVE_INFINITY).lower()).isEqualTo(POSITIVE_INFINITY);
        assertThat(mean(1, NEGATIVE_INFINITY).upper()).isEqualTo(NEGATIVE_INFINITY);
        assertThat(mean(POSITIVE_INFINITY, NEGATIVE_INFINITY))
                .isEqualTo(new Estimate(Double.NaN, NEGATIVE_INFINITY, POSITIVE_INFINITY));
    }
}
