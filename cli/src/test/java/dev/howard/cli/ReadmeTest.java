package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the README's snippets, and the ways of going on from them. */
class ReadmeTest {
    @TempDir
    Path folder;

    private static List<String> snippets(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private String howard(int code, String line) throws IOException {
        Files.writeString(folder.resolve("machine.csv"), snippets("csv").get(0));
        Session.Outcome outcome = new Session(folder).run(line);
        assertThat(outcome.code()).as(outcome::err).isEqualTo(code);
        return outcome.out() + outcome.err();
    }

    @Test
    void theCommandsRun() throws IOException {
        StringBuilder all = new StringBuilder();
        // The first snippet installs the package and runs the tests, as .ci/run does.
        List<String> commands = snippets("sh").stream().skip(1).toList();
        for (String line : String.join("", commands).lines().toList()) {
            all.append(howard(0, line.replace("./howard ", "")));
        }
        // v(good) = (10 - 0.27 * 6) / (1 - 0.63 - 0.27 * 0.9), and v(worn) = 0.9 v(good) - 6.
        assertThat(all.toString()).containsPattern("good +run +65\\.98").containsPattern("worn +fix +53\\.38");
    }

    @Test
    void theJavaRuns() throws IOException {
        String[] parts = snippets("java").get(0).split("\n\n", 2);
        Files.writeString(
                folder.resolve("Readme.java"),
                parts[0] + "class Readme implements Problem<Integer, String> {"
                        + "public Objective objective() { return Objective.discounted(0.95); }"
                        + "public Mdp<Integer, String> mdp() {" + parts[1] + "return machine; }}");
        assertThat(howard(0, "solve Readme.java --state 9")).contains("replace");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "npz"})
    void anAnswerServesAsAPolicy(String ending) throws IOException {
        howard(0, "solve machine.csv --discount 0.9 -o best." + ending);
        assertThat(howard(0, "evaluate machine.csv --discount 0.9 --policy best." + ending))
                .contains("65.98");
    }

    @Test
    void neverWritesOverAnInput() throws IOException {
        assertThat(howard(2, "solve machine.csv --discount 0.9 -o machine.csv")).contains("will not write over");
    }
}
