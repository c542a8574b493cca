package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SumsTest extends InTempFolder {
    private static final String HEADER = "state,action,next_state,probability,reward\n";

    /** A choice for each list of probabilities, the lists apart by semicolons. */
    private Path table(String choices) throws IOException {
        StringBuilder text = new StringBuilder(HEADER);
        String[] rows = choices.split(";", -1);
        for (int action = 0; action < rows.length; action++) {
            for (String probability : rows[action].split(" ", -1)) {
                text.append("s,a" + action + ",s," + probability + ",1\n");
            }
        }
        return write("a.csv", text.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.33 0.33 0.33",
                "33% 33% 33%",
                "0.333 0.333 0.333 0",
                "0.083 0.333 0.333 0.25",
                "0.34 0.34 0.33",
                "0.13 0.88",
                "0.123456 0.123456 0.123456 0.123456 0.506174",
                "0.12 0.35 0.52;0.22 0.43 0.36",
                "0.22 0.43 0.36;0.12 0.35 0.52"
            })
    void whatRoundingExplainsIsScaledWithANote(String choices) throws IOException {
        Model model = Models.read(table(choices));
        assertThat(model.mdp().outcomes("s", "a0").get(0).probability()).isCloseTo(1, within(1e-15));
        assertThat(model.notes()).singleElement().asString().contains("scaled");
    }

    @ParameterizedTest
    @CsvSource({
        "0.97 0.01 0.01,0.99",
        "0.66 0.33,0.99",
        "0.4 0.5,0.9",
        "0.33 0.33 0.32 0.01,0.99",
        "0.333 0.333 0.33,0.996",
        "1.01 0 0 0,1.01",
        "0.21 0.21 0.2 0.2 0.2,1.02",
        "0.1234567 0.8765,0.9999567",
        // Neither a double's noise nor a finer rounding explains a hundredth.
        "0.97 0.01 0.01;0.33333333333333337 0.33333333333333337 0.33333333333333337,0.99",
        "0.97 0.01 0.01;0.2143 0.4286 0.3572,0.99"
    })
    void anythingElseIsRefusedUnlessAllIsToBeScaled(String choices, String sum) throws IOException {
        Path file = table(choices);
        Written.refusal(file)
                .hasMessageContainingAll("line 2, state 's', action 'a0'", "sum to " + sum + ",", "--normalize");
        assertThat(Models.read(file, ReadOptions.DEFAULT.normalizing()).notes())
                .singleElement()
                .asString()
                .contains("scaled", sum);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5 0.4999991", "0.9 0.1 -2.7755575615628914e-17", "1 -1e-12"})
    void aMillionthNeedsNoNote(String choices) throws IOException {
        assertThat(Models.read(table(choices)).notes()).isEmpty();
    }

    @Test
    void normalizingTurnsCountsIntoSharesButMakesNothingOfNothing() throws IOException {
        ReadOptions options = ReadOptions.DEFAULT.normalizing();
        Path counts = write("b.csv", HEADER + "a,x,a,30,8\nb,x,a,2,0\na,x,b,10,0");
        assertThat(Models.read(counts, options).mdp().outcomes("a", "x"))
                .containsExactly(new Outcome<>("a", 0.75, false), new Outcome<>("b", 0.25, false));
        assertThat(Models.read(counts, options).mdp().reward("a", "x")).isEqualTo(6);
        Written.refusal(table("0 0"), options).hasMessageContainingAll("sum to 0", "-inf");
        Written.refusal(table("1 -1e-11"), options).hasMessageContaining("from 0 to 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.json|[[[[0.33, 0, 0, false], [0.33, 0, 0, false], [@, 0, 0, false]]]]",
                "a.mdp|states: 3 actions: 1 T: 0 : * 0.33 0.33 @",
                "a.drn|@type: MDP~@nr_states~1~@model~state 0 [1]~action a~0 : 0.33~0 : 0.33~0 : @"
            })
    void everyTextFormatHasTheSameRule(String name, String text) throws IOException {
        String lines = text.replace('~', '\n');
        assertThat(Models.read(write(name, lines.replaceAll("@(?![a-z])", "0.33")))
                        .notes())
                .anyMatch(note -> note.contains("scaled"));
        Path wrong = write(name, lines.replaceAll("@(?![a-z])", "0.3"));
        Written.refusal(wrong).hasMessageContaining("--normalize");
        assertThat(Models.read(wrong, ReadOptions.DEFAULT.normalizing()).notes())
                .anyMatch(note -> note.contains("0.96"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.csv|state,action,next_state,probability,reward~s,a,s,1,0~s,a,s,@,0|1e-400",
                "a.csv|state,action,next_state,probability,reward~s,a,s,1,@|-2.5E-330",
                "a.csv|state,action,next_state,probability,reward~s,a,s,1,@|1/1e400",
                "a.csv|state,action,next_state,probability,reward~s,a,s,1,0~s,a,s,@,0|1e-323%",
                "a.json|[[[[1, 0, @, false]]]]|1e-400",
                "a.mdp|states: 1 actions: 1 T: 0 identity R: * : * : * @|1e-400",
                "a.mdp|discount: @ states: 1 actions: 1 T: 0 identity|1e-400",
                "a.drn|@type: MDP~@nr_states~1~@model~state 0 [@]~action a~0 : 1|1e-400"
            })
    void aNumberTooSmallForADoubleIsNotZero(String name, String text, String number) throws IOException {
        String lines = text.replace('~', '\n');
        Written.refusal(write(name, lines.replaceAll("@(?![a-z])", number)))
                .hasMessageContainingAll("'" + number + "'", "too small");
        assertThat(Models.read(write(name, lines.replaceAll("@(?![a-z])", "0.0e-400")))
                        .mdp()
                        .states())
                .hasSize(1);
    }
}
