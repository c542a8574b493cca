package dev.howard.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.io.data.Answer;
import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.npz.NpzAnswers;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many batches, which a second thread reads ahead. */
class LargeFilesTest {
    private static final int STATES = 30_000;

    @TempDir
    Path folder;

    private final List<String> rows = new ArrayList<>();

    LargeFilesTest() {
        for (int state = 0; state < STATES; state++) {
            rows.add(state + ",0," + state + ",0.25," + state + ",no");
            rows.add(state + ",0," + (state + 1) % STATES + ",0.75," + (state + state % 2 * 4) + ",no");
            rows.add(state + ",1,0,1,-1,yes");
        }
    }

    private Path write() throws IOException {
        return Files.writeString(
                folder.resolve("a.csv"),
                "state,action,next_state,probability,reward,terminal\n" + String.join("\n", rows));
    }

    private static void assertIsTheRing(Mdp<String, String> mdp) {
        for (int number = 0; number < STATES; number++) {
            String state = Integer.toString(number);
            assertThat(mdp.reward(state, "0")).isEqualTo(number + number % 2 * 3);
            assertThat(mdp.reward(state, "1")).isEqualTo(-1);
            assertThat(mdp.outcomes(state, "0"))
                    .containsExactlyInAnyOrder(
                            new Outcome<>(state, 0.25, false),
                            new Outcome<>(Integer.toString((number + 1) % STATES), 0.75, false));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "npz"})
    void everyRowArrives(String ending) throws IOException {
        Path copy = folder.resolve("copy." + ending);
        Models.write(Models.read(write()), copy);
        assertIsTheRing(Models.read(copy).mdp());
    }

    /** Three branches a choice, so that some choices lie across two chunks. */
    @ParameterizedTest
    @ValueSource(strings = {"umb", "umb.gz", "npz"})
    void choicesWithOneRewardArrive(String ending) throws IOException {
        rows.clear();
        for (int state = 0; state < STATES; state++) {
            for (int step = 0; step < 3; step++) {
                rows.add(state + ",0," + (state + step) % STATES + (step == 0 ? ",0.5," : ",0.25,") + state + ",no");
            }
        }
        Path copy = folder.resolve("copy." + ending);
        Models.write(Models.read(write()), copy);
        Mdp<String, String> mdp = Models.read(copy).mdp();
        for (int number = 0; number < STATES; number++) {
            String state = Integer.toString(number);
            assertThat(mdp.reward(state, "0")).isEqualTo(number);
            assertThat(mdp.outcomes(state, "0"))
                    .containsExactlyInAnyOrder(
                            new Outcome<>(state, 0.5, false),
                            new Outcome<>(Integer.toString((number + 1) % STATES), 0.25, false),
                            new Outcome<>(Integer.toString((number + 2) % STATES), 0.25, false));
        }
    }

    @Test
    void anAnswerIsReadBackFromNumPyArrays() throws IOException {
        Model model = Models.read(write());
        Solution<String, String> solution = Solver.solve(model.mdp(), Objective.discounted(0.5));
        Path file = folder.resolve("answer.npz");
        try (OutputStream out = Files.newOutputStream(file)) {
            NpzAnswers.write(Answer.of(solution, model.variables(), Map.of(), List.of()), out);
        }
        ToDoubleFunction<String> values = Policies.values(file, model.mdp(), UTF_8);
        Policy<String, String> policy = Policies.read(file, model.mdp(), UTF_8);
        assertThat(solution.entries()).allMatch(entry -> values.applyAsDouble(entry.state()) == entry.value());
        assertThat(policy.probabilities("29999", List.of("0", "1"))).containsOnlyKeys(solution.action("29999"));
    }

    @Test
    void rowsMayComeInAnyOrder() throws IOException {
        Collections.shuffle(rows, new Random(1));
        Mdp<String, String> mdp = Models.read(write()).mdp();
        assertIsTheRing(mdp);
        assertThat(mdp.outcomes("7", "1")).containsExactly(new Outcome<>("0", 1, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\r\n\r\n"})
    void linesAreCountedAcrossChunks(String lineBreak) throws IOException {
        rows.add(80_000, "0,0,1,half,0,no");
        Path file = write();
        Files.writeString(file, Files.readString(file).replace("\n", lineBreak));
        int line = 1 + 80_001 * (int) lineBreak.lines().count();
        assertThatThrownBy(() -> Models.read(file)).hasMessageContaining("line " + line + ",");
    }

    /** Each note looks like more rows, and the last is longer than a chunk. */
    @ParameterizedTest
    @ValueSource(strings = {"\n0,0,0,1,0,no\n", " "})
    void aQuotedCellIsNeverCutInTwo(String filling) throws IOException {
        rows.replaceAll(row -> row + ",\"" + filling + "\"");
        rows.add("0,0,0,0,0,no,\"" + filling.repeat(700_000 / filling.length()) + "\"");
        Path file = write();
        Files.writeString(file, Files.readString(file).replace("terminal", "terminal,note"));
        assertIsTheRing(Models.read(file).mdp());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0,0,1,-0.5,0,no|the probability is -0.5",
                "0,0,1,half,0,no|is not a number",
                "0,0,1,0,0,maybe|neither true nor false",
                "0,0,\"1,0,0,no|a quote is misplaced"
            })
    void aLateFaultKeepsItsLine(String row, String cause) {
        rows.add(80_000, row);
        assertThatThrownBy(() -> Models.read(write()))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll("line 80002", cause);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("howard-reader"));
    }

    @Test
    void aFitCountsEachResultOfEachPair() throws IOException {
        List<String> log = new ArrayList<>(rows);
        rows.stream().filter(row -> row.contains(",0.75,")).forEach(row -> log.addAll(List.of(row, row)));
        Collections.shuffle(log, new Random(2));
        rows.clear();
        rows.addAll(log);
        Fit fit = Models.fit(write(), ReadOptions.DEFAULT, 1);
        assertIsTheRing(fit.model().mdp());
        assertThat(fit.pairs())
                .hasSize(2 * STATES)
                .allMatch(pair -> pair.count() == (pair.action().equals("0") ? 4 : 1));
    }

    @Test
    void eachOutcomeKeepsItsOwnReward() throws IOException {
        Collections.shuffle(rows, new Random(3));
        Mdp<String, String> mdp = Models.read(write()).mdp();
        for (int number = 1; number < STATES - 1; number += 2) {
            String state = Integer.toString(number);
            assertThat(mdp.payouts(state, "0"))
                    .containsExactlyInAnyOrder(
                            new Payout<>(new Outcome<>(state, 0.25, false), number),
                            new Payout<>(new Outcome<>(Integer.toString(number + 1), 0.75, false), number + 4));
        }
    }
}
