package dev.howard.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.sparse.Choices;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

final class EndComponentsTest {
    @Test
    void theyAreTheLargestSetsInWhichPairsCanStayAndVisitEachState() {
        SmallProcess.forMany(process -> {
            int[] expected = process.maximalEndComponents();
            EndComponents found = EndComponents.of(process.paths, process.usable);

            assertThat(found.count())
                    .isEqualTo(Arrays.stream(expected)
                            .filter(set -> set != 0)
                            .distinct()
                            .count());
            for (int state = 0; state < expected.length; state++) {
                int[] members = found.of()[state] == Choices.NONE
                        ? new int[0]
                        : found.members().targets(found.of()[state]);
                assertThat(Arrays.stream(members).map(member -> 1 << member).sum())
                        .isEqualTo(expected[state]);
                for (int pair : process.choices.pairsOf(state)) {
                    assertThat(found.inside()[pair]).isEqualTo(process.staysIn(expected[state], pair));
                }
            }
        });
    }
}
