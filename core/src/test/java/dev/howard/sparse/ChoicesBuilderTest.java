package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ChoicesBuilderTest {
    private static final double ROUNDING = 1e-15;

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 1 - 1e-12, 1 + 1e-12})
    void aRowThatDoesNotSumToOneIsRefused(double sum) {
        assertThatThrownBy(() -> loop(sum).build(ROUNDING)).hasMessageContaining("misses 1");
        assertThatThrownBy(() -> ChoicesBuilder.join(List.of(loop(1), loop(sum)), ROUNDING))
                .hasMessageContaining("misses 1");
    }

    @Test
    void aRowMayMissOneByRounding() {
        assertThat(loop(Math.nextDown(1.0)).build(ROUNDING).pairs()).isOne();
    }

    @Test
    void joinedPartsAreTheWholeProcess() {
        Random random = new Random(1);
        for (int trial = 0; trial < 100; trial++) {
            Choices whole = RandomChoices.of(random, 12, 3, 4);
            List<ChoicesBuilder> parts = new ArrayList<>();
            for (int from = 0; from < whole.states; ) {
                int to = random.nextInt(from, whole.states + 1);
                parts.add(copy(whole, from, to));
                from = to;
            }
            Choices joined = ChoicesBuilder.join(parts, ROUNDING);

            assertThat(joined.firstPair).isEqualTo(whole.firstPair);
            assertThat(joined.reward).isEqualTo(whole.reward);
            for (int pair = 0; pair < whole.pairs(); pair++) {
                assertThat(joined.rewardError(pair)).isEqualTo(errorOf(pair));
                assertThat(RandomChoices.entries(joined.rows, joined.row[pair]))
                        .isEqualTo(RandomChoices.entries(whole.rows, pair));
            }
        }
    }

    /** Most pairs have none, so that some parts keep no errors at all. */
    private static double errorOf(int pair) {
        return pair % 7 == 6 ? pair * 1e-9 : 0;
    }

    private static ChoicesBuilder copy(Choices whole, int from, int to) {
        ChoicesBuilder builder = new ChoicesBuilder(whole.states, whole.pairs(), 0);
        for (int state = from; state < to; state++) {
            for (int pair : whole.pairsOf(state)) {
                RandomChoices.entries(whole.rows, pair)
                        .forEach(entry -> builder.rows.add(entry.getKey(), entry.getValue()));
                builder.finishPair(whole.reward[pair], errorOf(pair));
            }
            builder.finishState();
        }
        return builder;
    }

    private static ChoicesBuilder loop(double probability) {
        ChoicesBuilder builder = new ChoicesBuilder(1, 1, 1);
        if (probability > 0) {
            builder.rows.add(0, probability);
        }
        builder.finishPair(0, 0);
        builder.finishState();
        return builder;
    }
}
