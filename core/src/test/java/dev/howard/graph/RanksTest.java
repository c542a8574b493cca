package dev.howard.graph;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class RanksTest {
    @Test
    void thePairsOfEndComponentsAreLevelAndAllOthersMayLeadDown() {
        SmallProcess.forMany(process -> {
            int[] component = process.maximalEndComponents();
            int[] rank = Ranks.of(process.paths, process.usable, process.flags(process.all));

            assertThat(rank).doesNotContain(Ranks.UNRANKED);
            for (int state = 0; state < rank.length; state++) {
                int own = rank[state];
                int level = SmallProcess.mask(Flags.where(rank.length, other -> rank[other] == own));
                int lower = SmallProcess.mask(Flags.where(rank.length, other -> rank[other] < own));
                assertThat(level).isEqualTo(component[state] | 1 << state);
                for (int pair : process.choices.pairsOf(state)) {
                    if (process.usable[pair] && !process.staysIn(component[state], pair)) {
                        assertThat(process.next(pair) & lower).isNotZero();
                    }
                }
            }
        });
    }

    @Test
    void statesThatAreLeftOutStayUnranked() {
        SmallProcess.forMany(process -> {
            boolean[] ranked = process.flags(process.all & ~1);
            boolean[] usable = Flags.both(process.usable, process.paths.choices.pairsOf(ranked));
            assertThat(Ranks.of(process.paths, usable, ranked)[0]).isEqualTo(Ranks.UNRANKED);
        });
    }
}
