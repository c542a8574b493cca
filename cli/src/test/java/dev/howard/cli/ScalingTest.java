package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalingTest {
    private Session session;

    /** Each step earns the number of its action, so at a discount of 1/2 every state is worth 2 times 4. */
    @BeforeEach
    void writeModel(@TempDir Path folder) throws IOException {
        session = new Session(folder);
        session.write("Wide.java", """
                import dev.howard.model.*;
                public class Wide implements Problem<Integer, Integer> {
                    public int broken = -1;
                    public Mdp<Integer, Integer> mdp() {
                        return Mdp.over(Space.range(40_000), (state, actions) -> {
                            for (int action = 0; action < 5; action++) {
                                var choice = actions.add(action).reward(action + 0 / (state - broken));
                                for (int k = 1; k <= 40; k++) {
                                    choice.to((state + k * (action + 1)) % 40_000, 1.0 / 40);
                                }
                            }
                        });
                    }
                    public Objective objective() { return Objective.discounted(0.5); }
                }
                """);
    }

    private int inSmallHeap(String line) throws InterruptedException {
        return session.start("export JAVA_TOOL_OPTIONS=-Xmx64m", line).waitFor();
    }

    /** Its transitions take 96 MB. */
    @Test
    void aModelLargerThanTheHeapIsSolvedAndEvaluated() throws IOException, InterruptedException {
        assertThat(inSmallHeap("solve Wide.java -o best.npz --report page.html"))
                .isZero();
        assertThat(inSmallHeap("evaluate Wide.java --policy best.npz --state 7 --format csv"))
                .isZero();
        String[] row = session.lines("out.txt").get(1).split(",", -1);
        assertThat(row[1]).isEqualTo("4");
        assertThat(Double.parseDouble(row[2])).isCloseTo(8, within(1e-5));
    }

    @ParameterizedTest
    @CsvSource({
        "--method policy, this needs the whole model in memory",
        "--set broken=39999, the model's code failed at line 7"
    })
    void whatCannotBeDoneGetsOneMessage(String options, String message) throws IOException, InterruptedException {
        assertThat(inSmallHeap("solve Wide.java " + options)).isEqualTo(2);
        assertThat(session.lines("err.txt")).last().asString().contains(message);
    }

    @ParameterizedTest
    @CsvSource({
        "solve example:queue --partitions 2, --partitions goes with --spark",
        "solve example:queue --spark --method value, --method does not work with --spark",
        "evaluate example:queue --spark --policy uniform --compare, --compare does not work with --spark"
    })
    void optionsThatSparkCannotFollowAreRefused(String line, String message) {
        Session.Outcome outcome = session.run(line);
        assertThat(outcome.code()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
    }
}
