package dev.howard.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.howard.method.Status;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The builder's forms, against closed forms. The package's tests have the random models. */
final class FormsTest {
    private static void assertWorth(Mdp<String, String> mdp, Objective objective, double value) {
        Solution<String, String> best = Solver.solve(mdp, objective);
        assertThat(best.status()).isEqualTo(Status.OPTIMAL);
        assertThat(best.value("s")).isCloseTo(value, withinPercentage(1e-4));
    }

    @Test
    void outcomesToOneStateKeepTheirOwnDurations() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .addTimed("s", "a", "s", 0.5, 6, 1)
                .addTimed("s", "a", "s", 0.5, 6, 3)
                .build();
        assertWorth(mdp, Objective.discounted(0.5), 6 / (1 - 0.25 - 0.0625));
        assertWorth(mdp, Objective.average(), 3);
        assertWorth(mdp.withRewards(Mdp.STEPS).renamed(List.of("s"), action -> action), Objective.average(), 0.5);
    }

    @Test
    void anActionMayTakeNoTimeUnderADiscount() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .addTimed("s", "a", "t", 1, 1, 0)
                .addTimed("t", "a", "s", 1, 2, 1)
                .build();
        assertWorth(mdp, Objective.discounted(0.9), 30);
        assertWorth(mdp, Objective.discounted(0), 3);
    }

    @Test
    void aRewardRateIsPaidWhileWaiting() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .addRate("s", "a", "end", 4, 7, 2)
                .terminal("end")
                .build();
        assertWorth(mdp, Objective.total(), 7.5);
        assertWorth(mdp, Objective.discounted(0.5), (2 + 4 * 7) / (4 + Math.log(2)));
    }

    @Test
    void ownDiscountsGoWithAHorizon() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .addDiscounted("s", "a", "s", 1, 1, 0.5)
                .build();
        assertWorth(mdp, Objective.total(), 2);
        assertWorth(mdp, Objective.total().within(3), 1.75);
    }

    @Test
    void transitionsBeforeTheFirstStepHoldAtAll() {
        MdpBuilder<String, String> builder = Mdp.<String, String>builder().add("s", "usual", "s", 1, 2);
        builder.atStep(0).add("s", "rare", "s", 1, 1).atStep(1).add("s", "rare", "s", 1, 10);
        Mdp<String, String> mdp = builder.build();
        assertWorth(mdp, Objective.total(), 12);
        assertWorth(mdp, Objective.total().within(1), 2);
        assertWorth(mdp.withRewards(Mdp.STEPS), Objective.total(), 2);
    }

    @Test
    void natureWeighsEachOutcomesReward() {
        Mdp<String, String> mdp = Mdp.<String, String>builder()
                .addInterval("s", "a", "s", 0.2, 0.9, 10)
                .addInterval("s", "a", "s", 0.3, 1, 0)
                .build();
        assertWorth(mdp, Objective.discounted(0.5), 4);
        assertWorth(mdp, Objective.discounted(0.5).against(Objective.Nature.BEST), 14);
    }

    @Test
    void aModelHasOneForm() {
        assertThatThrownBy(() ->
                        Mdp.<String, String>builder().add("s", "a", "s", 1, 0).addTimed("s", "b", "s", 1, 0, 2))
                .hasMessageContaining("a model has one");
    }
}
