package dev.howard.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.method.Status;
import dev.howard.model.Objective;
import dev.howard.oracle.Oracle;
import dev.howard.oracle.Promise;
import dev.howard.oracle.Table;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes that can run for longer than doubles can count. */
final class IdlingTest {
    /** Haddad and Monmege's chain: either end is 2^-n away from the middle, and the first step decides the odds. */
    @ParameterizedTest
    @ValueSource(ints = {20, 100, 300})
    void theChainThatDefeatsValueIteration(int n) {
        StringBuilder lines = new StringBuilder("0,walk,-1,0.7,0\n0,walk,1,0.3,0\n");
        for (int place = 1 - n; place < n; place++) {
            if (place != 0) {
                lines.append("%d,walk,%d,0.5,0\n%1$d,walk,0,0.5,0\n".formatted(place, place + Integer.signum(place)));
            }
        }
        Solution<String, String> answer =
                Solver.solve(Table.parse(lines.toString()).mdp(), Objective.reach("-" + n));
        assertThat(answer.status()).isEqualTo(Status.OPTIMAL);
        assertThat(answer.bounds("0").contains(0.7)).isTrue();
    }

    /** Waiting ends at either side with a chance of about 1e-18 a turn. Only their ratio says whether to gamble. */
    @ParameterizedTest
    @ValueSource(strings = {"0.4", "0.6"})
    void aGambleIsWeighedAgainstAnEndlessWait(String odds) {
        StringBuilder lines = new StringBuilder("0,wait,1,0.5,0\n0,wait,-1,0.5,0\n");
        lines.append("0,gamble,20,%s,0\n0,gamble,-20,%s,0\n".formatted(odds, odds.equals("0.4") ? "0.6" : "0.4"));
        for (int place = -19; place < 20; place++) {
            int out = Integer.signum(place);
            if (place != 0) {
                lines.append("%d,go,%d,0.1,0\n%d,go,%d,0.9,0\n".formatted(place, place + out, place, place - out));
            }
        }
        Table table = Table.parse(lines.toString());
        Objective objective = Objective.reach("20");
        Solution<String, String> best = Solver.solve(table.mdp(), objective);
        Promise.assertOptimal(best, new Oracle(table, objective));
        assertThat(best.action("0")).isEqualTo(odds.equals("0.4") ? "wait" : "gamble");
    }

    /** On a slippery grid, a walker who keeps away from the holes can wander for ever so long. */
    @Test
    void slipperyGridsWithRoomToWander() {
        int side = 12;
        int[][] moves = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            StringBuilder lines = new StringBuilder();
            for (int cell = 0; cell < side * side - 1; cell++) {
                boolean hole = cell > 0 && random.nextInt(10) == 0;
                for (int k = 0; k < 12 && !hole; k++) {
                    int[] move = moves[(k / 3 + k % 3 + 3) % 4];
                    int next = Math.max(0, Math.min(side - 1, cell / side + move[0])) * side
                            + Math.max(0, Math.min(side - 1, cell % side + move[1]));
                    lines.append("%d,%d,%d,%s,%d\n"
                            .formatted(
                                    cell, k / 3, next, k % 3 == 1 ? "0.9" : "0.05", next == side * side - 1 ? 1 : 0));
                }
            }
            Table table = Table.parse(lines.toString());
            Solution<String, String> best = Solver.solve(table.mdp(), Objective.total());
            assertThat(best.status()).as("seed %d", seed).isEqualTo(Status.OPTIMAL);
            assertThat(best.entries())
                    .allSatisfy(entry -> assertThat(entry.value()).isBetween(0.0, 1 + 1e-6));
        }
    }
}
