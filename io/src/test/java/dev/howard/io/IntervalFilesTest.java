package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Nature;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model of intervals.prism, as Storm wrote it and in PRISM's form. */
final class IntervalFilesTest {
    @TempDir
    Path folder;

    private Path file(String ending) throws IOException {
        if (!ending.equals("tra")) {
            return Path.of("src/test/resources/written/intervals." + ending);
        }
        Files.writeString(folder.resolve("m.lab"), "0=\"init\" 1=\"goal\" 2=\"done\"\n0: 0\n1: 1 2\n3: 2\n");
        Files.writeString(folder.resolve("m.srew"), "4 2\n0 2\n2 2\n");
        Files.writeString(folder.resolve("m.trew"), "4 5 2\n0 0 1 1\n0 0 2 1\n");
        return Files.writeString(folder.resolve("m.tra"), """
                # Transitions (IMDP)
                4 5 8
                0 0 1 [0.3,0.6] go
                0 0 2 [0.4,0.7] go
                0 1 1 [0.25,0.25] safe
                0 1 3 [0.75,0.75] safe
                1 0 1 [1,1] stay
                2 0 0 [0.1,0.5] back
                2 0 3 [0.5,0.9] back
                3 0 3 [1,1] stay
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"drn", "umb", "tra"})
    void natureTakesTheEndsOfTheIntervals(String ending) throws IOException {
        Mdp<String, String> mdp = Models.read(file(ending)).mdp();
        Objective reach = Objective.reach("goal");
        Objective time = Objective.total().until("done");
        // With the chance p of going on and b of coming back: (1 - p) / (1 - p b), and (3 + 2 p) / (1 - p b).
        Map.of(
                        reach,
                        0.3 / 0.93,
                        reach.against(Nature.BEST),
                        0.6 / 0.8,
                        time,
                        3.8 / 0.96,
                        time.against(Nature.BEST),
                        4.4 / 0.65)
                .forEach((objective, value) ->
                        assertThat(Solver.solve(mdp, objective).value("0")).isCloseTo(value, withinPercentage(1e-4)));
    }

    @Test
    void anIntervalOfRewardsIsRefused() throws IOException {
        Path changed = Files.writeString(
                folder.resolve("m.drn"), Files.readString(file("drn")).replace("[[1, 1]]", "[[1, 2]]"));
        assertThatThrownBy(() -> Models.read(changed)).hasMessageContaining("not of rewards");
    }
}
