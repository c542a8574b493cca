package dev.howard.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.sparse.Choices;
import dev.howard.sparse.RandomChoices;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class StrongComponentsTest {
    @Test
    void componentsAreTheClassesOfTheTransitiveClosureInReverseTopologicalOrder() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            // Many transitions a state make the graph weed out repeated edges.
            Choices choices = RandomChoices.of(random, random.nextInt(1, 16), trial % 10 == 0 ? 30 : 3, 2);
            boolean[] usable = Flags.where(choices.pairs(), pair -> random.nextInt(5) > 0);
            boolean[][] leads = closure(choices, usable);
            StrongComponents components = StrongComponents.of(Graph.of(choices, usable));

            for (int from = 0; from < choices.states; from++) {
                for (int to = 0; to < choices.states; to++) {
                    assertThat(components.of()[from] == components.of()[to])
                            .isEqualTo(leads[from][to] && leads[to][from]);
                    assertThat(leads[from][to]
                                    && components.of()[to] > components.of()[from])
                            .isFalse();
                }
            }
            assertThat(Arrays.stream(components.of()).distinct()).hasSize(components.count());
            for (int component = 0; component < components.count(); component++) {
                int wanted = component;
                assertThat(components.members().targets(component))
                        .containsExactlyInAnyOrder(IntStream.range(0, choices.states)
                                .filter(state -> components.of()[state] == wanted)
                                .toArray());
            }
        }
    }

    @Test
    void aLongCycleNeedsNoDeepStack() {
        int nodes = 200_000;
        int[] next = IntStream.range(0, nodes).map(node -> (node + 1) % nodes).toArray();
        assertThat(StrongComponents.of(new Graph(Vectors.identity(nodes + 1), next))
                        .count())
                .isOne();
    }

    /** Warshall's algorithm. */
    private static boolean[][] closure(Choices choices, boolean[] usable) {
        boolean[][] leads = new boolean[choices.states][choices.states];
        for (int state = 0; state < choices.states; state++) {
            leads[state][state] = true;
            for (int pair : choices.pairsOf(state)) {
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    leads[state][choices.rows.column[k]] |= usable[pair];
                }
            }
        }
        for (int via = 0; via < choices.states; via++) {
            for (boolean[] from : leads) {
                for (int to = 0; to < choices.states; to++) {
                    from[to] |= from[via] && leads[via][to];
                }
            }
        }
        return leads;
    }
}
