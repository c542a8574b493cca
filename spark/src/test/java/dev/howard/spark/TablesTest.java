package dev.howard.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.howard.io.Models;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.remote.Remote;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark reads a table as one machine does, whose readers have tests of their own. */
class TablesTest {
    private static final Objective OBJECTIVE = Objective.discounted(0.9);

    @TempDir
    Path folder;

    private static Answer onSpark(Path table, ReadOptions options) {
        return new SparkRemote()
                .solve(
                        table.toString(),
                        options,
                        new Remote.Request(
                                "local[2]",
                                (stated, costs) -> OBJECTIVE,
                                null,
                                2,
                                null,
                                null,
                                null,
                                round -> {},
                                traffic -> {}));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pandas-partitions",
                "pyarrow-parts",
                "pyarrow-types.parquet",
                "pandas-times.parquet",
                "pandas-gaps.csv",
                "r-na.csv",
                "r-unquoted.tsv"
            })
    void readsWhatToolsWrite(String name) {
        Path table = Path.of("../io/src/test/resources/written", name)
                .toAbsolutePath()
                .normalize();
        Model model = Models.read(table);
        Solution<String, String> expected = Solver.of(model.mdp(), OBJECTIVE).solve();
        Answer answer = onSpark(table, ReadOptions.DEFAULT);
        assertThat(answer.solution().mdp().states())
                .containsExactlyInAnyOrderElementsOf(model.mdp().states());
        for (String state : model.mdp().states()) {
            assertThat(answer.solution().value(state)).isCloseTo(expected.value(state), within(1e-3));
        }
        assertThat(answer.notes()).isEqualTo(model.notes());
    }

    @Test
    void oneSumAboveOneInAnyPartitionShowsThatTheFileWasRounded() throws IOException {
        StringBuilder text = new StringBuilder(
                "state,action,next_state,probability,reward\na,x,a,0.12,1\na,x,a,0.35,1\na,x,a,0.52,1\n");
        IntStream.range(0, 100).forEach(k -> text.append("m" + k + ",x,a,1,1\n"));
        Path table = Files.writeString(folder.resolve("a.csv"), text);
        assertThatThrownBy(() -> onSpark(table, ReadOptions.DEFAULT))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll("line 2", "0.99", "--normalize");
        assertThat(onSpark(table, ReadOptions.DEFAULT.normalizing()).notes())
                .singleElement()
                .asString()
                .contains("1 choice");
        Files.writeString(table, text + "z,x,a,0.22,1\nz,x,a,0.43,1\nz,x,a,0.36,1\n");
        assertThat(onSpark(table, ReadOptions.DEFAULT).notes())
                .singleElement()
                .asString()
                .contains("2 choices");
    }
}
