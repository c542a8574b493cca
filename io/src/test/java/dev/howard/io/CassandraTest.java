package dev.howard.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.analyze.Starts;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CassandraTest extends InTempFolder {
    private static final String TOP = "discount: 0.9 states: a b c actions: x ";

    @ParameterizedTest
    @CsvSource({
        "start: b,b",
        "start: 2,c",
        "start include: a c,a c",
        "start exclude: a,b c",
        "start: 0 1 0,b",
        "start: uniform,a b c",
        "start: 0.333333 0.333333 0.333333,a b c",
        "start: 0.25 0 0.75,a c c c",
        "start: 0.5 0.3333333333333333 0.1666666666666667,a a a b b c"
    })
    void theStartIsTheStart(String start, String states) throws IOException {
        Model model = Models.read(write("a.mdp", TOP + start + " T: x identity"));
        assertThat(model.mdp().starts()).containsExactly(states.split(" ", -1));
        assertThat(model.notes()).isEmpty();
    }

    @Test
    void theValueFromTheStartWeighsItsStates() throws IOException {
        Model model = Models.read(write("a.mdp", TOP + "start: 0.9 0.1 0 T: x identity R: x : b : * 1"));
        assertThat(Starts.value(Solver.of(model.mdp(), model.objective().orElseThrow())
                                .solve())
                        .value())
                .isCloseTo(1, within(1e-6));
        assertThat(Models.write(model, folder.resolve("a.drn")))
                .anyMatch(loss -> loss.contains("not their probabilities"));
    }

    @Test
    void aStartThatHasNoSmallDenominatorIsRoundedWithANote() throws IOException {
        Model model = Models.read(write("a.mdp", TOP + "start: 0.31830988618 0.68169011382 0 T: x identity"));
        assertThat(Collections.frequency(model.mdp().starts(), "a")).isEqualTo(318_310);
        assertThat(model.notes()).singleElement().asString().contains("millionths");
        Written.refusal(write("b.mdp", TOP + "start: 0.5 0.4 0 T: x identity")).hasMessageContaining("sum to 1");
    }

    @Test
    void aPomdpMustBeAskedFor() throws IOException {
        Path file = write("a.mdp", TOP + "observations: o p T: x identity O: x : * 0.25 0.75 R: x : b : * : p 4");
        Written.refusal(file).hasMessageContaining("--fully-observed");
        Model model = Models.read(file, ReadOptions.DEFAULT.observingFully());
        assertThat(model.mdp().reward("b", "x")).isEqualTo(3);
        assertThat(model.notes()).singleElement().asString().contains("POMDP");
        Written.refusal(write("b.pomdp", TOP + "T: x identity"), ReadOptions.DEFAULT.observingFully())
                .hasMessageContaining("no observations");
    }

    @Test
    void readsTheLooserFormsOfPublishedFiles() throws IOException {
        Model model = Models.read(write("a.mdp", "values: costs " + TOP + "T: x identity R: x : b : * : * 2"));
        assertThat(model.mdp().hasCosts()).isTrue();
        assertThat(model.mdp().reward("b", "x")).isEqualTo(2);
        assertThat(Models.read(write("b.mdp", "values: rewards " + TOP + "T: x identity"))
                        .costs())
                .isFalse();
    }

    @Test
    void theDiscountIsTakenAsWrittenAndALowOneNoted() throws IOException {
        String rest = " states: 1 actions: 1 T: 0 identity";
        assertThat(Models.read(write("a.mdp", "discount: 0.99999999999999999" + rest))
                        .objective()
                        .orElseThrow()
                        .exactDiscount())
                .isEqualByComparingTo("0.99999999999999999");
        assertThat(Models.read(write("b.mdp", "discount: 0.05" + rest)).notes())
                .singleElement()
                .asString()
                .contains("rate", "0.952");
    }
}
