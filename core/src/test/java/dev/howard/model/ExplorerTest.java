package dev.howard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExplorerTest {
    private record Node(int number, List<Integer> tags) {}

    /** Node n leads to 2n + 1 and 2n + 2, so that breadth-first numbers are the nodes' own. */
    private static void tree(Node node, Dynamics.Actions<Node, String> actions) {
        if (node.number < 50_000) {
            actions.add("split")
                    .to(new Node(2 * node.number + 1, List.of(1)), 0.5)
                    .to(new Node(2 * node.number + 2, List.of(1)), 0.5);
        }
    }

    private static final class Constant {
        static final Mdp<Node, String> TREE = Mdp.explore(new Node(0, List.of(1)), (s, actions) -> tree(s, actions));
    }

    @Test
    void tellsTheSameFirstFaultOnAnyNumberOfThreads() {
        Dynamics<Integer, String> tree = (node, actions) -> {
            if (node < 50_000) {
                actions.add("down").to(2 * node, 0.5).to(2 * node + 1, node % 20_000 == 0 ? 0.4 : 0.5);
            }
        };
        for (Explorer<Integer, String> explorer :
                List.of(Mdp.explorer(tree), Mdp.explorer(tree).sequential())) {
            assertThatThrownBy(() -> explorer.explore(List.of(1))).hasMessageContainingAll("state '20000'", "2 faults");
        }
    }

    @Test
    void numbersStatesBreadthFirstOnAllCores() {
        Mdp<Node, String> mdp = Mdp.explore(new Node(0, List.of(1)), ExplorerTest::tree);
        assertThat(mdp.states().stream().map(Node::number)).hasSize(100_001).isSorted();
        assertThat(mdp.indexOf(new Node(777, List.of(1)))).isEqualTo(777);
    }

    @Test
    void exploresInsideAStaticInitialiser() {
        assertThat(Constant.TREE.pairCount()).isEqualTo(50_000);
    }

    @Test
    void takesInterleavedChoicesEndingsAndLabels() {
        Mdp<Integer, String> mdp = Mdp.explorer(List.of(1, 0))
                .label("high", state -> state > 3)
                .build((state, actions) -> {
                    var safe = actions.add("safe").reward(1);
                    var bold = actions.add("bold");
                    safe.to(state, 0.5, 4).to(-1, 0);
                    bold.endIn(5, 0.25, 8).end(0.75, 0);
                    safe.to(state, 0.5);
                    actions.add("barred").to(99, 1).reward(Double.NEGATIVE_INFINITY);
                });
        assertThat(mdp.states()).containsExactly(1, 0, 5);
        assertThat(mdp.actions(0)).containsExactly("safe", "bold");
        assertThat(mdp.reward(0, "safe")).isEqualTo(3);
        assertThat(mdp.outcomes(0, "bold"))
                .containsExactly(new Outcome<>(5, 0.25, true), new Outcome<>(null, 0.75, true));
        assertThat(mdp.select("high").stream()).containsExactly(2);
        assertThat(mdp.select(Mdp.START).stream()).containsExactly(0, 1);
    }

    @Test
    void stopsAtTheLimit() {
        Dynamics<Integer, String> endless =
                (count, actions) -> actions.add("up").to(count + 1, 1);
        assertThatThrownBy(() -> Mdp.explorer(endless).maxStates(1000).explore(List.of(0)))
                .hasMessageContaining("over 1000 states");
    }
}
