package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.io.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysesTest {
    private Session session;

    /** At a discount of 1/2: cashing in earns 1, and waiting a step for 6 earns 3. */
    @BeforeEach
    void writeModel(@TempDir Path folder) throws IOException {
        session = new Session(folder);
        session.write("m.csv", Session.ORCHARD);
    }

    private static double number(String line, int column) {
        return Double.parseDouble(line.split(",", -1)[column]);
    }

    @Test
    void theTerminalGetsASummaryAMapAndTheFirstRows() {
        assertThat(session.out("solve example:gridworld"))
                .startsWith("objective  highest total reward\n")
                .contains("status     optimal", "\n 0 | · ← ←", "→ → ·\n")
                .doesNotContain("more state", "\033", "\r");
        assertThat(session.out("solve example:jacks-car-rental"))
                .contains("\n 20 |  5  5  5  5  4", "-4 -4 -4\n", "... and 421 more states");
        assertThat(session.out("solve example:jacks-car-rental --format table")).hasLineCount(442);
    }

    @Test
    void explainShowsOneStateAndSavesAll() throws IOException {
        assertThat(session.out("explain m.csv --discount 0.5 --state young -o q.csv"))
                .containsIgnoringWhitespaces("young wait 3 0 true true", "young cash 1 2 false false")
                .containsIgnoringWhitespaces("young wait ripe 1 0 false");
        List<String> table = session.lines("q.csv");
        assertThat(table).hasSize(4).startsWith("state,action,q,regret,tied_for_best,chosen");
        assertThat(number(table.get(2), 3)).isCloseTo(2, within(1e-5));
    }

    @Test
    void compareGivesLossesChangesAndVisits() throws IOException {
        session.out("evaluate m.csv --discount 0.5 --policy always:cash --compare --start young -o c.json");
        Map<?, ?> found = (Map<?, ?>) Json.tree(session.folder().resolve("c.json"));
        assertThat((Double) found.get("mean_loss")).isCloseTo(2, within(1e-5));
        assertThat((List<?>) found.get("best_single_changes"))
                .singleElement()
                .asString()
                .contains("to=wait");
        assertThat(session.out("evaluate m.csv --discount 0.5 --policy uniform --visits --start young"))
                .containsIgnoringWhitespaces(
                        "young mixed cash 0.5 | wait 0.5 2 1 0", "ripe cash - 6 0.25 0", "sold - - 0 0.375 1");
    }

    @Test
    void aLongRunBeyondDoublesIsLeftOutAlone() throws IOException {
        session.write("rare.csv", """
                state,action,next_state,probability,reward
                a,go,b,0.999999999999999,1
                a,go,end,1e-15,1
                b,go,a,1,1
                end,,,,
                """);
        assertThat(session.out("evaluate rare.csv --discount 0.5 --policy uniform --compare"))
                .contains("left out", "visits")
                .doesNotContain("long_run");
    }

    @Test
    void simulateSavesTrajectories() throws IOException {
        assertThat(session.out(
                        "simulate m.csv --discount 0.5 --start young --keep 2 --trajectories t.csv --format csv"))
                .contains("\nmean,3\n", "\nquantile 0.5,3\n");
        assertThat(session.lines("t.csv"))
                .hasSize(5)
                .endsWith("1,0,young,wait,ripe,0,false", "1,1,ripe,cash,sold,6,false");
    }

    @Test
    void sweepFindsTheChangeAtOneSixth() {
        assertThat(session.out("sweep m.csv --over discount=0:1:0.05 --format csv"))
                .isEqualTo("after,at,state,from,to\n0.15,0.2,young,cash,wait\n");
        assertThat(session.out("sweep example:gambler --over goal=10,20"))
                .containsIgnoringWhitespaces("10 optimal 11", "20 optimal 21");
    }

    @Test
    void aHorizonTakesFinalValuesAndSavesItsSteps() throws IOException {
        session.write("final.csv", "state,value\nripe,0.5\n");
        session.out("solve m.csv --horizon 2 --final-values final.csv --save-steps plan.csv");
        assertThat(session.lines("plan.csv"))
                .containsSubsequence("step,state,action", "1,young,cash", "0,young,wait")
                .hasSize(7);
        session.write("final.csv", "state,value\nripe,50\n");
        assertThat(session.out("simulate m.csv --horizon 1 --final-values final.csv --start young"))
                .containsPattern("computed value +50.*\nmean +50\n");
    }

    @Test
    void arraysHoldTheActionValuesAndTheStart() throws IOException {
        session.out("solve m.csv --discount 0.5 --action-values --start young -o q.npz");
        assertThat(session.doubles("q.npz", "q")).containsExactly(new double[] {1, 3, 6}, within(1e-5));
        assertThat(session.doubles("q.npz", "start")).containsExactly(new double[] {3}, within(1e-5));
    }

    @Test
    void aStartThatATableHasNoRoomForIsTold() {
        assertThat(session.run("solve m.csv --discount 0.5 --start sold --format csv")
                        .err())
                .isEqualToIgnoringNewLines("start: 0");
    }

    @Test
    void aBenchmarkHasThreeFormats() {
        String line = "bench m.csv --discount 0.5 --repeat 2";
        assertThat(session.out(line)).matches("seconds(\n[\\d.E-]+){2}\n");
        assertThat(session.out(line + " --format table")).startsWith("status  optimal");
        assertThat(session.out(line + " --format json")).contains("\"seconds\":[");
    }

    @Test
    void aSimulationLeavesOutTheSpreadThatItDoesNotKnow() throws IOException {
        session.write("Draws.java", """
                import dev.howard.model.*;

                public class Draws implements Problem<Integer, String> {
                    public Mdp<Integer, String> mdp() {
                        return Mdp.explore(0, (at, actions) -> {
                            var choice = actions.add("draw");
                            for (int prize = 0; prize < 1024; prize++) {
                                choice.to((at + 1) % 2100, 1.0 / 1024, prize);
                            }
                        });
                    }

                    public Objective objective() {
                        return Objective.total().within(2);
                    }
                }
                """);
        Map<?, ?> found = session.json("simulate Draws.java --keep 1 --trajectories t.csv");
        assertThat(found.keySet().toString()).doesNotContain("deviation", "quantiles");
        assertThat(found.get("mean")).isEqualTo(1023.0);
        assertThat(found.get("notes").toString()).contains("standard deviation");
        assertThat(session.lines("t.csv")).contains("0,0,0,draw,1,,false");
    }

    @Test
    void completionKnowsCommandsAndOptions() {
        assertThat(session.out("completion")).contains("complete -F", "simulate", "--checkpoint");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            solve m.csv --discount 0.5 --report m.csv                   | will not write over the input
            solve m.csv --discount 0.5 --checkpoint m.csv               | will not write over the input
            solve m.csv --discount 0.5 --checkpoint a.csv -o a.csv      | give each its own file
            solve m.csv --discount 0.5 --checkpoint-every 1s            | goes with --checkpoint
            solve m.csv --horizon 3 --checkpoint a.ckpt --save-steps s.csv | needs every step
            solve m.csv --discount 0.5 --save-steps a.csv               | need a horizon
            solve m.csv --horizon 3 --save-steps a.npz                  | end its name in .csv
            explain m.csv --discount 0.5 --state old                    | no state 'old'
            explain m.csv --discount 0.5 -o a.npz                       | end its name in .csv
            evaluate m.csv --discount 0.5 --compare                     | say which policy
            solve m.csv --discount 0.5 --start old                      | no label or state 'old'
            simulate m.csv --discount 0.5 --runs 0                      | 1 or more
            simulate m.csv --discount 0.5 --start old                   | no label or state 'old'
            sweep m.csv --over discount                                 | NAME=FROM:TO:STEP
            sweep m.csv --over discount=0.9:0.5:0.1                     | leads from FROM to TO
            sweep m.csv --over discount=0:1:1e-9                        | make them longer
            sweep m.csv --over discount=0.5,high                        | needs a number
            sweep m.csv --over discount=0.5 --state old                 | no state 'old'
            sweep m.csv --over price=1,2 --discount 0.5                 | has no parameters
            sweep m.csv --over discount=0.5 --discount 0.9              | leave out --discount
            sweep example:gambler --over goal=4,6 --set goal=8          | leave out --set goal
            sweep m.csv --over discount=0.5 --start ripe -o a.csv       | --start has no effect
            solve m.csv --discount 0.5 --format json -o a.csv           | another format than --format json
            solve m.csv --discount 0.5 --format csv -o a.npz            | another format than --format csv
            simulate m.csv --discount 0.5 --format table -o a.json      | another format than --format table
            simulate m.csv --discount 0.5 --keep 5                      | goes with --trajectories
            explain m.csv --discount 0.5 --action-values                | always shows
            iterate m.csv --discount 0.5 --steps backup --method policy | --steps has none
            iterate m.csv --discount 0.5 --steps sweep --max-rounds 2   | --max-rounds is for rounds
            iterate m.csv --discount 0.5 --steps backup --repeat -1     | 0 or more
            """)
    void badUsageGetsOneMessageAndWritesNothing(String line, String words) {
        Session.Outcome outcome = session.run(line);
        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).contains(words).hasLineCount(1);
        assertThat(session.folder().toFile().list()).containsExactly("m.csv");
    }
}
