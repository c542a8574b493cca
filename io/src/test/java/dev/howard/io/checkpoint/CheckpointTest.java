package dev.howard.io.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.io.Models;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
    private static final Objective DISCOUNTED = Objective.discounted(0.99);

    /** Going round a ring of ten earns 1 a lap. */
    private static final double VALUE = 1 / (1 - Math.pow(0.99, 10));

    @TempDir
    Path folder;

    private static Mdp<Integer, String> ring(double prize) {
        return Mdp.explore(0, (at, actions) -> {
            actions.add("stay").to(at, 1);
            actions.add("go").reward(at == 0 ? prize : 0).to((at + 1) % 10, 1);
        });
    }

    private Path file() {
        return folder.resolve("ring.ckpt");
    }

    private Solution<Integer, String> solve(Mdp<Integer, String> mdp, Objective objective, long rounds) {
        return new Checkpoint(file(), "ring", Checkpoint.INTERVAL, Checkpoint.FOR_EVER, rounds)
                .solve(mdp, objective, Solver.of(mdp, objective).method(Method.VALUE));
    }

    /** These were saved by version 0.1.0, which knew no start in the first, and added the rewards of the second up otherwise. */
    @Test
    void releasedCheckpointsOpen() {
        // v(up) = (10 - 0.27 * 6) / (1 - 0.63 - 0.27 * 0.9). The bets earn 0.5 and 0.05, so v(s) = 0.2075 / 0.082.
        Map.of("started.mdp", 8.38 / 0.127, "close.csv", 0.2075 / 0.082).forEach((name, value) -> {
            Path released = Path.of("src/test/resources/released");
            Path saved = folder.resolve(name + ".ckpt");
            assertThatCode(() -> Files.copy(released.resolve(saved.getFileName()), saved))
                    .doesNotThrowAnyException();
            Mdp<String, String> mdp = Models.read(released.resolve(name)).mdp();
            Objective objective = Objective.discounted(0.9);
            Solution<String, String> solution =
                    new Checkpoint(saved, name).solve(mdp, objective, Solver.of(mdp, objective));
            assertThat(solution.entries().get(0).value()).isCloseTo(value, within(1e-6 * value));
        });
    }

    /** Value iteration needs over a thousand rounds here, so runs of 300 get there only by building on each other. */
    @Test
    void shortRunsAddUp() {
        assertThat(solve(ring(1), DISCOUNTED, 300).status()).isEqualTo(Status.ROUND_LIMIT);
        for (int run = 0; run < 5; run++) {
            assertThat(solve(ring(1), DISCOUNTED, 300).bounds(0).contains(VALUE))
                    .isTrue();
        }
        Solution<Integer, String> last = solve(ring(1), DISCOUNTED, 300);
        assertThat(last.status()).isEqualTo(Status.OPTIMAL);
        assertThat(last.value(0)).isCloseTo(VALUE, within(1e-6 * VALUE));
    }

    @Test
    void everyCriterionFinishesHoweverShortTheSlices() {
        Mdp<Integer, String> mdp = ring(1);
        Map.of(
                        DISCOUNTED,
                        VALUE,
                        Objective.average(),
                        0.1,
                        Objective.reach("5"),
                        1.0,
                        Objective.total().until("5").minimizing(),
                        1.0)
                .forEach((objective, exact) -> {
                    Path file = folder.resolve(objective.criterion().name());
                    Checkpoint checkpoint =
                            new Checkpoint(file, "ring", Duration.ofNanos(1), Checkpoint.FOR_EVER, Long.MAX_VALUE);
                    for (int run = 0; run < 2; run++) {
                        Solution<Integer, String> solution =
                                checkpoint.solve(mdp, objective, Solver.of(mdp, objective));
                        assertThat(solution.status()).isEqualTo(Status.OPTIMAL);
                        assertThat(solution.value(0)).isCloseTo(exact, within(1e-6 * exact));
                    }
                });
    }

    @Test
    void anInterruptedRunIsSaved() {
        Thread.currentThread().interrupt();
        try {
            assertThat(solve(ring(1), DISCOUNTED, 300).status()).isEqualTo(Status.INTERRUPTED);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(file()).isNotEmptyFile();
    }

    @Test
    void aDamagedFileIsRefusedAndLeft() throws IOException {
        solve(ring(1), DISCOUNTED, 5);
        byte[] whole = Files.readAllBytes(file());
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 1;
            for (byte[] damaged : new byte[][] {flipped, Arrays.copyOf(whole, at)}) {
                Files.write(file(), damaged);
                assertRefused(ring(1), DISCOUNTED, "It is left as it is");
            }
        }
    }

    @Test
    void anotherModelOrObjectiveIsRefusedAndLeft() throws IOException {
        solve(ring(1), DISCOUNTED, 5);
        assertRefused(ring(Math.nextUp(1.0)), DISCOUNTED, "another model");
        assertRefused(ring(1), Objective.discounted(0.98), "another objective, highest reward, discounted by 0.99");
        assertRefused(ring(1), DISCOUNTED.minimizing(), "another objective");
        assertRefused(ring(1), DISCOUNTED.within(3), "another objective");
    }

    @Test
    void aHorizonGoesOnFromTheStepThatWasReached() throws IOException {
        Objective objective = DISCOUNTED.within(25);
        assertThat(solve(ring(1), objective, 10).status()).isEqualTo(Status.ROUND_LIMIT);
        assertRefused(ring(2), objective, "another model");
        assertRefused(ring(1), DISCOUNTED.within(26), "another objective");
        Solver<Integer, String> salvaging = Solver.of(ring(1), objective).finalValues(at -> 1);
        assertThatThrownBy(() -> new Checkpoint(file(), "ring").solve(ring(1), objective, salvaging))
                .hasMessageContaining("other final values");

        Solution<Integer, String> rest = solve(ring(1), objective, 15);
        assertThat(rest.status()).isEqualTo(Status.OPTIMAL);
        assertThat(rest.rounds()).hasSize(15);
        assertThat(rest.bounds(0).contains(1 + Math.pow(0.99, 10) + Math.pow(0.99, 20)))
                .isTrue();
        assertThat(solve(ring(1), objective, 15).rounds()).hasSize(1);
    }

    private void assertRefused(Mdp<Integer, String> mdp, Objective objective, String words) throws IOException {
        byte[] before = Files.readAllBytes(file());
        assertThatThrownBy(() -> solve(mdp, objective, 5))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(words);
        assertThat(file()).hasBinaryContent(before);
    }
}
