package dev.howard.laws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

final class LawTest {
    private static void assertCapped(Law law, double... expected) {
        double[] found = new double[expected.length];
        law.forEachUpTo(expected.length - 1, (count, probability) -> found[count] += probability);
        assertThat(found).containsExactly(expected, within(1e-15));
    }

    @Test
    void theCapTakesTheWholeTail() {
        double none = Math.exp(-3);
        assertCapped(Law.poisson(3, 10), none, 3 * none, 1 - 4 * none);
        assertCapped(Law.binomial(3, 0.5), 1 / 8.0, 3 / 8.0, 4 / 8.0);
        assertCapped(Law.poisson(3, 10), 1);
    }

    @Test
    void aMeanOfZeroIsCertain() {
        assertCapped(Law.poisson(0, 2), 1, 0, 0);
    }

    @Test
    void theMeanIgnoresTheCap() {
        assertThat(Law.poisson(3, 1).mean()).isEqualTo(3);
    }
}
