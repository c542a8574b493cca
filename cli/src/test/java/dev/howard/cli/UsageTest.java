package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class UsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "solv example:gambler, did you mean solve",
        "solve example:gambler --discont 0.9, did you mean --discount",
        "solve example:gambler --discount 95%, such as 0.95",
        "fit log.csv -o model.csv --rewards rewards.csv, Unknown options: '--rewards'",
        "fit log.csv -o model.csv --set size=4, Unknown options: '--set'"
    })
    void aSlipIsRefusedByName(String line, String message) {
        Session.Outcome outcome = new Session(folder).run(line);
        assertThat(outcome.code()).isEqualTo(Howard.BAD_INPUT);
        assertThat(outcome.err()).contains(message);
    }

    @Test
    void helpNeedsNoDashes() {
        assertThat(new Session(folder).out("help")).contains("Commands:", "simulate");
    }

    @Test
    void helpSaysThatAStartMayBeAnExpression() {
        assertThat(new Session(folder).out("solve --help")).containsPattern("--start[^-]*expression");
    }

    @Test
    void aLogLeadsToADecision() throws IOException {
        Session session = new Session(folder);
        session.write("log.csv", """
                month,state,action,next_state,cost
                1,new,keep,new,1
                2,new,keep,old,3
                3,old,keep,old,9
                4,old,replace,new,7
                """);
        session.out("fit log.csv -o model.csv");
        // v(new) = 2 + (v(new) + v(old)) / 4, and v(old) = 7 + v(new) / 2, where keeping it would cost 18.
        assertThat(session.out("solve model.csv --discount 0.5"))
                .containsPattern("new +keep +6 ")
                .containsPattern("old +replace +10 ");
    }
}
