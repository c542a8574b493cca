package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WideVectorTest {
    private final Random random = new Random(1);

    @Test
    void sumsAreExactAndAreRoundedOnlyWhenRead() {
        for (int trial = 0; trial < 100; trial++) {
            double[] terms = {anyMagnitude(), anyMagnitude(), anyMagnitude(), anyMagnitude()};
            WideVector vector = new WideVector(2);
            vector.set(0, terms[0]);
            vector.set(1, 0, terms[1]);
            WideVector other = new WideVector(2);
            other.set(0, terms[2]);
            other.set(1, 0, terms[3]);
            vector.add(other);

            assertThat(sum(vector.terms(1))).isEqualByComparingTo(sum(terms));
            assertRounds(vector.get(1), sum(terms));
            assertRounds(vector.difference(1, 0), sum(terms[1], terms[3]));
            assertThat(vector.isFinite()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, Double.MIN_VALUE, -Double.MIN_VALUE, Double.MIN_NORMAL, 0.1, -Double.MAX_VALUE})
    void aDoubleComesBackAsItWas(double value) {
        WideVector vector = new WideVector(1);
        vector.set(0, value);
        assertThat(vector.get(0)).isEqualTo(value);
    }

    @Test
    void whatIsNotFiniteMarksEachSumThatItEnters() {
        WideVector infinite = new WideVector(1);
        infinite.set(0, Double.POSITIVE_INFINITY);
        WideVector sum = new WideVector(1);
        sum.add(infinite);
        assertThat(sum.isFinite()).isFalse();
    }

    private double anyMagnitude() {
        return Math.scalb(random.nextDouble(-1, 1), random.nextInt(-1000, 1000));
    }

    private static BigDecimal sum(double... terms) {
        return Arrays.stream(terms).mapToObj(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static void assertRounds(double found, BigDecimal exact) {
        assertThat(new BigDecimal(found).subtract(exact).abs())
                .isLessThanOrEqualTo(exact.abs().multiply(new BigDecimal(2 * Choices.ROUNDOFF)));
    }
}
