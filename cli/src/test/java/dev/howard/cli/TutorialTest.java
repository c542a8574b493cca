package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TutorialTest {
    private static final Pattern FILE = Pattern.compile("(?s)`(\\w+\\.csv)`:\n\n```csv\n(.*?)```");
    private static final Pattern COMMAND = Pattern.compile("(?sm)^\\$ howard ([^\n]*)\n(.*?)(?=^\\$ |^```)");

    /** The page shows some of each command's lines, and a number with its first digits and then an ellipsis. */
    @Test
    void itsCommandsPrintWhatItShows(@TempDir Path folder) throws IOException {
        Session session = new Session(folder);
        String page = Files.readString(Path.of("../docs/tutorial.md"));
        for (MatchResult file : FILE.matcher(page).results().toList()) {
            session.write(file.group(1), file.group(2));
        }
        List<MatchResult> commands = COMMAND.matcher(page).results().toList();
        assertThat(commands).hasSizeGreaterThan(5);
        for (MatchResult command : commands) {
            String out = session.out(command.group(1));
            command.group(2)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> assertThat(out)
                            .containsPattern(Pattern.quote(line.strip())
                                    .replaceAll(" +", "\\\\E +\\\\Q")
                                    .replace("…", "\\E[\\d.]*\\Q")));
        }
        assertThat(folder.resolve("pumps.html")).content().contains("<title>pumps.csv</title>");
    }
}
