package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LanguageCommandsTest {
    /** A fair walk from 1, which may also jump to either end, with 0.3 to the top. */
    private static final String WALK = """
            mdp
            const int N;
            module m
              x : [0..N] init 1;
              [walk] x > 0 & x < N -> 0.5 : (x'=x+1) + 0.5 : (x'=x-1);
              [jump] x > 0 & x < N -> 0.3 : (x'=N) + 0.7 : (x'=0);
            endmodule
            """;

    private Session session;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        session = new Session(folder);
        session.write("m.prism", WALK);
        session.write("m.props", "\"top\": Pmax=? [ F x=N ]\n\"quick\": P>=0.3 [ F<=1 x=0 ]\n");
    }

    @Test
    void aPropertyLeavesTheRowsOutUnlessTheyAreAskedFor() {
        String line = "solve m.prism --set N=4 --properties m.props --property top";
        assertThat(session.out(line)).contains("answer", "0.3").doesNotContain("jump");
        assertThat(session.out(line + " --format json")).contains("\"start\"").doesNotContain("\"states\"");
        assertThat(session.out(line + " --state x>1&x<N --format csv").lines().skip(1))
                .satisfiesExactly(
                        row -> assertThat(row).startsWith("2,2,walk,0.5"),
                        row -> assertThat(row).startsWith("3,3,walk,0.7"));
    }

    @Test
    void severalPropertiesGetOneTable() {
        assertThat(session.out("solve m.prism --set N=4 --properties m.props --format csv")
                        .lines())
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("property,value,lower,upper,holds,status"),
                        row -> assertThat(row).startsWith("top,0.3"),
                        row -> assertThat(row).startsWith("quick,0.5").endsWith("true,optimal"));
    }

    @Test
    void theAnswerHasAProofAndTheModelCanBeConverted() {
        String asked = " --set N=4 --properties m.props --property top";
        session.out("solve m.prism --certificate m.cert" + asked);
        assertThat(session.out("verify m.prism m.cert" + asked)).startsWith("proven");
        session.out("convert m.prism --set N=4 -o m.tra");
        assertThat(session.out("solve m.tra --criterion reach --target x=4 --start x=1"))
                .containsPattern("start +0.3");
    }

    @Test
    void anAnalysisNeverShowsAnotherNumberAsThePropertysAnswer() throws IOException {
        session.write("g.props", "\"always\": Pmax=? [ G x<N ]\n\"most\": filter(max, Pmax=? [ F x=N ], x<N)\n");
        for (String command : List.of("sweep m.prism --over N=4,5", "simulate m.prism --set N=4")) {
            assertThat(session.out(command + " --properties m.props --property top"))
                    .contains("0.3");
            for (String property : List.of("always", "most")) {
                assertThat(session.run(command + " --properties g.props --property " + property)
                                .err())
                        .contains("only solve and evaluate answer");
            }
        }
    }

    @Test
    void aPropertyThatCountsIsAnsweredOnlyWhereItsCountBegins() throws IOException {
        session.write("x.props", "\"next\": Pmax=? [ X x=N ]\n");
        for (String command :
                List.of("solve m.prism --set N=4", "sweep m.prism --over N=4,5", "simulate m.prism --set N=4")) {
            String line = command + " --properties x.props --property next";
            // Only the jump reaches the top in one step.
            assertThat(session.out(line)).contains("0.3");
            assertThat(session.run(line + " --start x=2").err()).contains("no answer from another start");
        }
    }

    @Test
    void aSweepTellsANoteOnce() {
        // Both ends are deadlocks, whatever N is.
        assertThat(session.run("sweep m.prism --over N=3:6:1 --discount 0.5 --rewards steps")
                        .err())
                .containsOnlyOnce("no command is enabled in 2 states");
    }

    /** Either action may end at 0, and so miss the top. From 1, walking is sure to reach 0 or 2, and jumping is not. */
    @Test
    void anInfiniteSumSaysWhoMayMissTheTarget() throws IOException {
        String steps = "rewards true : 1; endrewards\n";
        session.write("r.prism", WALK + steps);
        session.write("chain.prism", WALK.replace("mdp", "dtmc") + steps);
        session.write("r.props", """
                "least": Rmin=? [ F x=N ]
                "most": Rmax=? [ F x=0 | x=2 ]
                "walking": Rmin=? [ F x=0 | x=2 ]
                "ever": Rmax=? [ C ]
                """);
        String asked = " --set N=4 --properties r.props";
        assertThat(session.run("solve r.prism" + asked).err())
                .contains(
                        "least is infinite because every policy may miss the target, which counts as an infinite sum",
                        "most is infinite because some policy may miss")
                .doesNotContain("walking is", "ever is");
        assertThat(session.run("evaluate r.prism --policy uniform --property walking" + asked)
                        .err())
                .contains("the given policy may miss");
        assertThat(session.run("solve chain.prism --property least" + asked).err())
                .contains("the process may miss");
    }

    @Test
    void anOptionWithoutEffectIsRefused() throws IOException {
        session.write("t.csv", Session.ORCHARD);
        for (String line : List.of(
                "solve m.prism --set N=4 --properties m.props --property top --discount 0.9",
                "solve m.prism --set N=4 --properties m.props --property top --rewards steps",
                "solve m.prism --set N=4 --properties m.props --report m.html",
                "explain m.prism --set N=4 --properties m.props",
                "solve t.csv --discount 0.9 --max-states 5")) {
            assertThat(session.run(line).code()).as(line).isEqualTo(2);
        }
    }
}
