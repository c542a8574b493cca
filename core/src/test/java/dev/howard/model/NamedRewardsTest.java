package dev.howard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.sparse.Choices;
import dev.howard.store.IndexedMdp;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class NamedRewardsTest {
    /** Its pairs are (0, run), (0, fix), (1, run) and (1, fix). */
    private final Mdp<Integer, String> machine = Mdp.explorer(List.of(0))
            .costs()
            .label("worn", wear -> wear == 1)
            .build((wear, actions) -> {
                actions.add("run").to(wear, 0.5, 2).to(1, 0.5, 4);
                actions.add("fix").reward(7).to(0, 1);
            });

    @Test
    void newRewardsAreCopiedAndShareTheStructure() {
        double[] given = {1, 2, 3, 4};
        Mdp<Integer, String> other = machine.withRewards(given);
        given[2] = 99;
        assertThat(other.reward(1, "run")).isEqualTo(3);
        assertThat(rewards(machine)).containsExactly(3, 7, 3, 7);
        assertThat(other.hasCosts()).isTrue();
        assertThat(choices(other).rows).isSameAs(choices(machine).rows);
        assertThat(choices(other).cache()).isSameAs(choices(machine).cache());
        assertThat(choices(machine.withRewards(Mdp.STEPS)).cache())
                .isSameAs(choices(machine).cache());
        assertThat(choices(machine.renamed(machine.states(), action -> action)).cache())
                .isNotSameAs(choices(machine).cache());
    }

    @Test
    void theyReplaceTheRewardsOfSingleOutcomes() {
        assertThat(machine.payouts(0, "run")).extracting(Payout::reward).containsExactly(2.0, 4.0);
        Mdp<Integer, String> other = machine.withRewards((wear, action) -> 5);
        assertThat(other.payouts(0, "run")).extracting(Payout::reward).containsExactly(5.0, 5.0);
        assertThat(other.hasPayouts()).isFalse();
    }

    @Test
    void stepsLabelsAndAddedRewardsHaveNames() {
        double[] given = {5, 6, 7, 8};
        Mdp<Integer, String> mdp = machine.withNamedRewards(
                        "downtime", (wear, action) -> action.equals("fix") ? 1 + wear : 0)
                .withNamedRewards("power", given);
        given[0] = 99;
        assertThat(mdp.rewardNames()).containsExactly("downtime", "power", "steps", "init", "worn");
        assertThat(rewards(mdp)).containsExactly(3, 7, 3, 7);
        assertThat(rewards(mdp.withRewards("downtime"))).containsExactly(0, 1, 0, 2);
        assertThat(rewards(mdp.withRewards("steps").within(0).withRewards("power")))
                .containsExactly(5, 6, 7, 8);
        assertThat(rewards(mdp.withRewards("steps"))).containsExactly(1, 1, 1, 1);
        assertThat(rewards(mdp.withRewards("worn"))).containsExactly(0, 0, 1, 1);
        assertThat(rewards(mdp.withNamedRewards("steps", new double[4]).withRewards("steps")))
                .containsOnly(0);
    }

    @Test
    void badRewardsAreRefusedByName() {
        assertThatThrownBy(() -> machine.withRewards(new double[3]))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("4 state-action pairs, but was given 3");
        assertThatThrownBy(() -> machine.withNamedRewards("x", new double[] {0, 0, Double.POSITIVE_INFINITY, 0}))
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith("state '1', action 'run'");
        assertThatThrownBy(() -> machine.withRewards((wear, action) -> action.equals("fix") ? Double.NaN : 0))
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith("state '0', action 'fix'");
        assertThatThrownBy(() -> machine.withRewards("wrn"))
                .isInstanceOf(ModelException.class)
                .hasMessageEndingWith("it has steps, init, worn");
    }

    private static Choices choices(Mdp<?, ?> mdp) {
        return IndexedMdp.of(mdp).choices();
    }

    private static double[] rewards(Mdp<?, ?> mdp) {
        return IntStream.range(0, (int) mdp.pairCount())
                .mapToDouble(mdp.numbered()::reward)
                .toArray();
    }
}
