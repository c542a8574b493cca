package dev.howard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.howard.sparse.Choices;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MdpBuilderTest {
    private static final double NEVER = Double.NEGATIVE_INFINITY;

    private final MdpBuilder<String, String> builder = Mdp.builder();

    @Test
    void newNamesAreCopiedAndMustBeDistinct() {
        Mdp<Integer, Integer> mdp = Mdp.ofDense(new double[][][] {{{0, 1}}, {{1, 0}}}, new double[][] {{1}, {2}});
        List<String> names = new ArrayList<>(List.of("a", "b"));
        Mdp<String, Integer> named = mdp.renamed(names, action -> action);
        names.set(0, "c");
        assertThat(named.states()).containsExactly("a", "b");
        assertThatThrownBy(() -> named.states().set(0, "c")).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> mdp.renamed(List.of("a", "a"), action -> action))
                .hasMessageContaining("two states are both written 'a'");
    }

    @Test
    void groupsRowsInAnyOrderAndAddsRepeats() {
        Mdp<String, String> mdp = builder.add("a", "y", "c", 0.25, 4)
                .add("b", "x", "a", 1, 0)
                .add("a", "x", "a", 1, 7)
                .add("a", "y", "b", 0.5, 2)
                .add("a", "y", "c", 0.25, 8)
                .add("a", "y", "a", 0, 100)
                .terminal("c")
                .label("goal", "c")
                .build();
        assertThat(mdp.states()).containsExactly("a", "b", "c");
        assertThat(mdp.actions("a")).containsExactly("y", "x");
        assertThat(mdp.outcomes("a", "y"))
                .containsExactly(new Outcome<>("b", 0.5, false), new Outcome<>("c", 0.5, false));
        assertThat(mdp.reward("a", "y")).isEqualTo(4);
        assertThat(mdp.select("goal").stream()).containsExactly(2);
        assertThat(mdp.transitionCount()).isEqualTo(4);
        assertThat(IndexedMdp.of(mdp).choices().rows.count)
                .as("equal rows are shared")
                .isEqualTo(2);
    }

    /** The states first appear as a, out, c, b, and are then numbered a, b, c, out. */
    @Test
    void keepsTheRewardsOfOutcomesWhenStatesAreNumberedAnew() {
        Mdp<String, String> mdp = builder.addTerminal("a", "bet", "out", 0.25, 8)
                .add("a", "bet", "c", 0.75, -1)
                .add("b", "wait", "b", 1, 3)
                .add("b", "bet", "c", 0.5, 1)
                .add("b", "bet", "a", 0.5, 2)
                .add("c", "bet", "b", 0.5, 5)
                .add("c", "bet", "b", 0.5, 6)
                .build();
        assertThat(mdp.states()).containsExactly("a", "b", "c", "out");
        assertThat(mdp.payouts("a", "bet"))
                .containsExactly(new Payout<>(new Outcome<>("out", 0.25, true), 8), step("c", 0.75, -1));
        assertThat(mdp.payouts("b", "wait")).containsExactly(step("b", 1, 3));
        assertThat(mdp.payouts("b", "bet")).containsExactly(step("c", 0.5, 1), step("a", 0.5, 2));
        assertThat(mdp.payouts("c", "bet")).containsExactly(step("b", 0.5, 5), step("b", 0.5, 6));
    }

    private static Payout<String> step(String next, double probability, double reward) {
        return new Payout<>(new Outcome<>(next, probability, false), reward);
    }

    @Test
    void keepsWhereTerminalTransitionsLead() {
        Mdp<String, String> mdp = builder.add("a", "wait", "a", 1, 0)
                .addTerminal("a", "go", "out", 0.75, 4)
                .add("a", "go", "a", 0.25, 0)
                .build();
        assertThat(mdp.outcomes("a", "go"))
                .containsExactly(new Outcome<>("a", 0.25, false), new Outcome<>("out", 0.75, true));

        assertThat(mdp.isTerminal("out")).isTrue();
    }

    @Test
    void storesCommonRewardsExactlyAndFairBetsAsZero() {
        Mdp<String, String> mdp = builder.add("a", "same", "a", 0.3, 0.1)
                .add("a", "same", "a", 0.7, 0.1)
                .add("a", "fair", "a", 0.1, 0.9)
                .add("a", "fair", "a", 0.9, -0.1)
                .add("a", "close", "a", 0.5, 1001)
                .add("a", "close", "a", 0.5, -999)
                .build();
        Choices choices = IndexedMdp.of(mdp).choices();
        assertThat(choices.reward).containsExactly(0.1, 0, 1);
        assertThat(choices.rounding).isEqualTo(12 * Choices.ROUNDOFF);
        assertThat(List.of(choices.rewardError(0), choices.rewardError(1))).containsOnly(0.0);
        // A probability, a reward and their product are each rounded once, in terms of 1000 in all.
        assertThat(choices.rewardError(2)).isBetween(3000 * Choices.ROUNDOFF, 1000 * choices.rounding);
    }

    @Test
    void removesActionsOfInfiniteCost() {
        Mdp<String, String> mdp = builder.costs()
                .add("a", "x", "unknown", 1, Double.POSITIVE_INFINITY)
                .add("a", "y", "a", 1, 3)
                .build();
        assertThat(mdp.actions("a")).containsExactly("y");
    }

    @Test
    void tellsAllFaultsAtOnce() {
        builder.add("short", "x", "short", 0.9, 0)
                .add("negative", "x", "short", -1, 0)
                .add("nan", "x", "short", 1, Double.NaN)
                .add("stuck", "x", "short", 1, NEVER)
                .add("broken", "x", "borken", 1, 0)
                .add("both", "x", "both", 1, 0)
                .terminal("both");
        assertThat(catchThrowableOfType(Faults.Found.class, builder::build).told())
                .satisfiesExactlyInAnyOrder(
                        fault -> assertThat(fault).contains("'short'", "sum to 0.9,"),
                        fault -> assertThat(fault).contains("'negative'", "-1.0"),
                        fault -> assertThat(fault).contains("'nan'", "NaN"),
                        fault -> assertThat(fault).contains("'stuck'", "no action left"),
                        fault -> assertThat(fault).contains("'borken'", "nearest known state is 'broken'"),
                        fault -> assertThat(fault).contains("'both'", "marked as terminal"));
    }

    @Test
    void readsArrays() {
        Mdp<Integer, Integer> dense = Mdp.ofDense(
                new double[][][] {{{0.5, 0.5}, {0, 1}}, {{0, 1}, {0, 0}}}, new double[][] {{5, 10}, {-1, NEVER}});
        Mdp<Integer, Integer> pairs = Mdp.ofPairs(
                new int[] {0, 1, 0},
                new int[] {0, 0, 1},
                new double[] {5, -1, 10},
                new int[] {0, 2, 3, 4},
                new int[] {1, 0, 1, 1},
                new double[] {0.5, 0.5, 1, 1});
        for (Mdp<Integer, Integer> mdp : List.of(dense, pairs)) {
            assertThat(IndexedMdp.of(mdp).choices().reward).containsExactly(5, 10, -1);
            assertThat(mdp.actions(1)).containsExactly(0);
            assertThat(mdp.outcomes(0, 0)).containsExactly(new Outcome<>(0, 0.5, false), new Outcome<>(1, 0.5, false));
        }
    }

    @Test
    void refusesAPairGivenTwice() {
        int[] zeros = {0, 0};
        assertThatThrownBy(
                        () -> Mdp.ofPairs(zeros, zeros, new double[2], new int[] {0, 1, 2}, zeros, new double[] {1, 1}))
                .hasMessageContaining("action '0' twice");
    }
}
