package dev.howard.operator;

import static dev.howard.sparse.Choices.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.oracle.Table;
import dev.howard.sparse.SparseProblem;
import dev.howard.store.IndexedMdp;
import java.util.List;
import org.junit.jupiter.api.Test;

/** State s may wait, which costs 1 and leads to t a quarter of the time, or pay 5 to go there. State t is terminal. */
final class GreedyBackupTest {
    private static final SparseProblem PROBLEM =
            SparseProblem.shortestPath(IndexedMdp.of(Table.parse("s,wait,s,0.75,-1\ns,wait,t,0.25,-1\ns,pay,t,1,-5")
                            .mdp())
                    .choices());

    @Test
    void anActionIsKeptUnlessAnotherBeatsItByMoreThanTheTie() {
        double[] values = {-8, 0};
        int[] policy = {0, NONE};
        GreedyBackup lenient = new GreedyBackup(PROBLEM, values, policy, state -> 2);
        assertThat(lenient.apply(0)).isEqualTo(-7);
        assertThat(List.of(policy[0], lenient.changed(), lenient.forgone())).containsExactly(0, 0, 2.0);
        GreedyBackup strict = new GreedyBackup(PROBLEM, values, policy, state -> 1.9);
        assertThat(strict.apply(0)).isEqualTo(-5);
        assertThat(List.of(policy[0], strict.changed(), strict.forgone())).containsExactly(1, 1, 0.0);
        assertThat(strict.apply(1)).isZero();
    }

    @Test
    void aStepToAnUnknownValueIsRepeatedUntilItLeadsToAKnownOne() {
        Guess guess = new Guess(new int[] {1, NONE}, new double[] {Double.NaN, 0});
        assertThat(GreedyBackup.withUnknownValues(PROBLEM, guess).apply(0)).isEqualTo(-4);
        assertThat(guess.policy()[0]).isZero();
    }
}
