package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Outcome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelsTest {
    private static final String HEADER = "state,action,next_state,probability,reward\n";
    private static final String CLEAN = HEADER + "0,0,0,0.25,2.5\n0,0,1,0.75,2.5\n1,0,1,1,-1\n";

    @TempDir
    Path folder;

    private Model read(String name, String text) throws IOException {
        return Models.read(Files.writeString(folder.resolve(name), text));
    }

    private static void assertIsTheSmallModel(Model model) {
        Mdp<String, String> mdp = model.mdp();
        String action = mdp.actions("0").get(0);
        assertThat(mdp.states()).containsExactly("0", "1");
        assertThat(mdp.outcomes("0", action))
                .containsExactly(new Outcome<>("0", 0.25, false), new Outcome<>("1", 0.75, false));
        assertThat(mdp.reward("0", action)).isEqualTo(2.5);
        assertThat(mdp.reward("1", action)).isEqualTo(-1);
    }

    static Stream<Arguments> spellings() {
        return Stream.of(
                Arguments.of(
                        "a.csv",
                        "\uFEFFMy model\r\n\r\nTo;From;Action;Prob;Reward;note\r\n0;0;0;0,25;2,5;x\r\n;;\r\n1;1;0;1;-1\r\n1; 0 ;0;75%;2,5\r\n"),
                Arguments.of("a.csv", HEADER + "0, \"0\", 0, 1/4, 2.5\n0,0,1,3/4,2.5\n1,0,1,1,-1\n"),
                Arguments.of(
                        "a.json",
                        "{\"0\": {\"0\": [[0.25, 0, 1, false], [0.75, 1, 3, false]]}, \"1\": [[[1, 1, -1, false]]]}"),
                Arguments.of(
                        "a.mdp", "states: 2 actions: 1 # two\nT:0 identity T: * : 0 0.25 0.75\nR:*:*:* -1 R:0:0:* 2.5"),
                Arguments.of(
                        "a.drn",
                        "@type: DTMC\n@nr_states\n2\n@model\nstate 0 [2] init\naction 0 [0.5]\n0 : 1/4\n1 : 3/4\nstate 1 [-1]\naction 0\n1 : 1"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsOneModelHoweverItIsWritten(String name, String text) throws IOException {
        assertIsTheSmallModel(read(name, text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "parquet", "npz", "tra", "drn", "umb"})
    void readsWhatItWrites(String ending) throws IOException {
        Path file = folder.resolve("copy." + ending);
        Models.write(read("a.csv", CLEAN), file);
        assertIsTheSmallModel(Models.read(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "npz", "tra", "drn", "umb"})
    void damageIsRefusedOrReadButNeverACrash(String ending) throws IOException {
        Path file = folder.resolve("copy." + ending);
        Models.write(read("a.csv", CLEAN), file);
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 200; trial++) {
            byte[] damaged = Arrays.copyOf(whole, trial % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(128);
            Files.write(file, damaged);
            try {
                Models.read(file);
            } catch (ModelException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                Arguments.of("a.csv", HEADER + "a,x,a,1,\"1,250\"", "line 2: '1,250' may have"),
                Arguments.of("a.csv", HEADER + "a,x,a,1,2,5", "more cells than columns"),
                Arguments.of("a.csv", HEADER + "a,x,a,1,1d", "line 2, state 'a', action 'x'"),
                Arguments.of("a.csv", HEADER + "a,x,a,0.9,0\na,x,a,0.096,0", "sum to 0.996"),
                Arguments.of("a.drn", "", "the file is empty"),
                Arguments.of("a.csv", HEADER + "a,x,a,1,1e999", "'1e999' is not a number"),
                Arguments.of("a.csv", HEADER + "a,x,a,1,1-2", "'1-2' is not a number"),
                Arguments.of("a.tra", "1000000000000 1 1\n", "number of states"),
                Arguments.of("a.tra", "# Transitions (CTMC)\n1 1\n0 0 3", "(.sm), or a table with a column rate"),
                Arguments.of("a.tra", "1 1\n0 0 3", "(.sm), or a table with a column rate"),
                Arguments.of("a.tra", "2 2 2\n0 0 1 1", "cut short"),
                Arguments.of("a.mdp", "states: 1000000 actions: 9 T: * uniform", "cells"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void namesTheCause(String name, String text, String cause) {
        assertThatThrownBy(() -> read(name, text))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll(name, cause);
    }

    @Test
    void aFormulaStaysText() throws IOException {
        Path file = folder.resolve("copy.csv");
        Models.write(read("a.csv", HEADER + "=1+1,-5,=1+1,1,0"), file);
        assertThat(file).content().contains("\n'=1+1,-5,'=1+1,");
        assertThat(Models.read(file).mdp().states()).containsExactly("=1+1");
    }

    @Test
    void joinsColumnsAndASecondTable() throws IOException {
        Path rewards = Files.writeString(folder.resolve("r.csv"), "state_x,state_y,action,cost\n1,\"a,b\",go,7");
        Path moves = Files.writeString(
                folder.resolve("m.csv"), "state_x,state_y,action,next_y,next_x,p\n1,\"a,b\",go,\"a,b\",1,1");
        Model model = Models.read(moves, ReadOptions.DEFAULT.withRewards(rewards.toString()));
        assertThat(model.variables().values().apply(0)).containsExactly("1", "a,b");
        assertThat(model.mdp().reward(model.mdp().states().get(0), "go")).isEqualTo(7);
        assertThat(model.costs()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void aTableKeepsThePartsOfStates(String ending) throws IOException {
        Model model = read("a.csv", "state_x,state_y,action,next_x,next_y,p,reward\n1,\"a,b\",go,2,c,1,7\n2,c");
        Path converted = folder.resolve("converted." + ending);
        Path fitted = folder.resolve("fitted." + ending);
        assertThat(Models.write(model, converted)).isEmpty();
        Models.write(Models.fit(folder.resolve("a.csv"), ReadOptions.DEFAULT, 1), fitted);
        for (Path file : new Path[] {converted, fitted}) {
            Model copy = Models.read(file);
            assertThat(copy.mdp().states()).isEqualTo(model.mdp().states());
            assertThat(copy.variables().names()).containsExactly("x", "y");
            assertThat(copy.variables().values().apply(0)).containsExactly("1", "a,b");
        }
        assertThat(Models.write(model, folder.resolve("a.npz"))).anyMatch(loss -> loss.contains("[x, y]"));
    }

    @Test
    void variablesThatDoNotNameTheStatesGoBesideThem() throws IOException {
        Files.writeString(folder.resolve("a.sta"), "(x,y)\n0:(5,true)\n");
        Files.writeString(folder.resolve("a.srew"), "1 0\n");
        Path file = folder.resolve("copy.csv");
        assertThat(Models.write(read("a.tra", "1 1 1\n0 0 0 1\n"), file)).anyMatch(loss -> loss.contains("[x, y]"));
        assertThat(file).content().contains("terminal,state_x,state_y\n", "false,5,true\n");
        assertThat(Models.read(file).mdp().states()).containsExactly("0");
    }

    @Test
    void fitsSharesAndTakesNoStateForAFreeExit() throws IOException {
        Path log = Files.writeString(
                folder.resolve("log.csv"),
                "state,action,next_state,reward\n0,0,0,1\n0,0,1,2\n1,0,1,-1\n0,0,1,4\n0,0,1,3\n");
        Models.write(Models.fit(log, ReadOptions.DEFAULT, 1), folder.resolve("fit.csv"));
        assertIsTheSmallModel(Models.read(folder.resolve("fit.csv")));
        assertThatThrownBy(() -> Models.fit(log, ReadOptions.DEFAULT, 2)).hasMessageContaining("'1' has no actions");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "npz", "tra", "drn", "umb"})
    void aStatedDiscountIsKeptOrSaidToBeLost(String ending) throws IOException {
        Path file = folder.resolve("copy." + ending);
        boolean told = Models.write(read("a.csv", CLEAN).discounted(0.875), file).stream()
                .anyMatch(loss -> loss.contains("discounted by 0.875"));
        assertThat(told).isEqualTo(Models.read(file).objective().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"nan,the probability NaN", "-1,the probability -1.0", "0.5,sum to 0.5"})
    void aFaultOfAPolicyNamesItsFile(String probability, String cause) throws IOException {
        Mdp<String, String> mdp = read("a.csv", CLEAN).mdp();
        Path file = Files.writeString(folder.resolve("p.csv"), "state,action,probability\n0,0,1\n1,0," + probability);
        assertThatThrownBy(() -> Policies.read(file, mdp, StandardCharsets.UTF_8))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll("p.csv", "state '1'", cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0,0,1|state '1', action '0': ",
                "0,0,1;1,0,1;0,0,2|line 4, state '0', action '0': this pair has a reward already",
                "0,0,1;1,0,1;1,x,2|state '1', action 'x' has a row in"
            })
    void aTableOfRewardsCoversEachPairOnce(String rows, String cause) throws IOException {
        Path rewards = Files.writeString(folder.resolve("r.csv"), "state,action,reward\n" + rows.replace(';', '\n'));
        Path moves = Files.writeString(folder.resolve("m.csv"), CLEAN);
        assertThatThrownBy(() -> Models.read(moves, ReadOptions.DEFAULT.withRewards(rewards.toString())))
                .hasMessageContainingAll("r.csv", cause);
    }
}
