package dev.howard.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.analyze.Starts;
import dev.howard.io.Models;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.PropertyAnswer;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.solve.Estimate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each expected value is a closed form, or a short sum worked out from the model's text. */
final class PropertiesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            retry; Pmax=? [ F got ]; 0.999
            retry; Pmin=? [ F got ]; 0.875
            retry; Pmax=? [ G !got ]; 0.125
            retry; Pmin=? [ G !got ]; 0.001
            retry; Pmin=? [ tries < 2 U got ]; 0.75
            retry; Pmin=? [ tries < 2 W got ]; 0.75
            retry; Pmax=? [ F<=2 got ]; 0.99
            retry; Pmax=? [ F<2 got ]; 0.9
            retry; Pmax=? [ F[2,2] got & tries = 2 ]; 0.45
            retry; Pmax=? [ X got ]; 0.9
            retry; Pmax=? [ F^{rew{"money"}<=4} got ]; 0.95
            retry; Pmax=? [ F "deadlock" & !got ]; 0.125
            retry; R{"money"}min=? [ F "over" ]; 1.75
            retry; R{"money"}max=? [ C ]; 3.33
            retry; R{1}min=? [ C<=2 ]; 1.5
            retry; R{"tries"}max=? [ I=2 ]; 1.5
            retry; R{"tries"}min=? [ S ]; 1.11
            retry; R{"money"}min=? [ F got ]; Infinity
            retry; Tmax=? [ F "over" ]; 1.75
            retry; LRAmax=? [ got ]; 0.999
            retry; filter(min, Pmax=? [ F got ], left > 0); 0.9
            retry; filter(sum, Pmin=? [ F got ], !got); 2.125
            retry; filter(count, P>=0.7 [ F got ], !got); 2
            walk; P=? [ F x=10 ]; 0.3
            walk; T=? [ F x=0 | x=10 ]; 21
            walk; S=? [ x=0 ]; 0.7
            walk; filter(avg, P=? [ F x=10 ]); 0.5
            queue; S=? [ n=0 ]; 0.5333333333333333
            queue; R{"length"}=? [ S ]; 0.7333333333333333
            queue; R{"served"}=? [ S ]; 0.9333333333333333
            queue; T=? [ F n=2 ]; 4
            queue; P=? [ n < 2 U n = 2 ]; 1
            doubt; Pmax=? [ F s=1 ]; 0.4
            doubt; Pmaxmax=? [ F s=1 ]; 0.9
            doubt; Pminmax=? [ F s=1 ]; 0.6
            doubt; Pminmin=? [ G s!=2 ]; 0.2
            relay; points; 3.375
            relay; exactly; 0.625
            relay; Pmax=? [ F<=2 sum=N ]; 0.75
            """)
    void findsTheValue(String model, String property, double truth) {
        Answer answer = Texts.named(model, folder).answer(property);
        assertThat(answer.status()).isEqualTo(Status.OPTIMAL);
        assertThat(answer.start().lower()).isLessThanOrEqualTo(truth * (1 + 1e-15));
        assertThat(answer.start().upper()).isGreaterThanOrEqualTo(truth * (1 - 1e-15));
        assertThat(answer.start().value()).isBetween(truth * (1 - 1e-6), truth * (1 + 1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            retry; P>=0.87 [ F got ]; HOLDS
            retry; P>=0.88 [ F got ]; FAILS
            retry; P<0.9991 [ F got ]; HOLDS
            retry; P>=1 [ F "over" ]; HOLDS
            retry; P>=1 [ F<=3 "over" ]; HOLDS
            retry; P<=0 [ F<=1 tries = 2 ]; HOLDS
            retry; filter(exists, P<=0 [ F got ]); HOLDS
            retry; filter(forall, P>0 [ F got ]); FAILS
            walk; P>0.29999999999 [ F x=10 ]; HOLDS
            walk; P>=0.3 [ F x=10 ]; UNDECIDED
            doubt; P>=0.3 [ F s=1 ]; FAILS
            """)
    void decidesAThresholdByTheBounds(String model, String property, PropertyAnswer.Truth truth) {
        Answer answer = Texts.named(model, folder).answer(property);
        assertThat(answer.property().orElseThrow().truth()).isEqualTo(truth);
        assertThat(answer.status().isComplete()).isEqualTo(truth != PropertyAnswer.Truth.UNDECIDED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"P<1 [ F got ]", "P<1 [ F<=400 got ]", "P>0 [ G !got ]"})
    void tellsCertaintyFromAChanceThatNoDoubleHolds(String property) {
        assertThat(Texts.of(Texts.RETRY, folder)
                        .set("N", 400)
                        .answer(property)
                        .property()
                        .orElseThrow()
                        .holds())
                .isTrue();
    }

    @Test
    void keepsTheToleranceRelativeToASmallAnswer() {
        String text = """
                dtmc
                module m
                  x : [0..600] init 1;
                  [] x > 0 & x < 600 -> 0.49 : (x'=x+1) + 0.51 : (x'=x-1);
                endmodule
                rewards x = 599 : 1; endrewards
                """;
        // The visits to 599 from 1: the chance of getting there, over that of never coming back.
        double ratio = 0.51 / 0.49;
        double top = Math.pow(ratio, 599) - 1;
        double truth = (ratio - 1) / top / (1 - 0.51 * (Math.pow(ratio, 598) - 1) / top);
        Estimate found = Texts.of(text, folder).answer("R=? [ C ]").start();
        assertThat(found.bounds().contains(truth)).isTrue();
        assertThat(found.upper() - found.lower()).isLessThan(2e-6 * truth);
    }

    @Test
    void exploresNoFurtherThanOnePropertyNeeds() {
        Specification endless = Texts.of("dtmc module m x : int; [] true -> (x'=x+1); endmodule", folder)
                .maxStates(1000);
        assertThat(endless.model("P=? [ F x=5 ]").mdp().states()).containsExactly("0", "1", "2", "3", "4", "5");
        assertThatThrownBy(endless::model).hasMessageContainingAll("more than 1,000 states", "--max-states");
    }

    @Test
    void severalPropertiesShareOneExploration() {
        List<Model> models = Texts.named("retry", folder)
                .models(List.of("Pmax=? [ F got ]", "R{1}min=? [ C ]", "R{2}max=? [ I=2 ]", "Pmax=? [ X got ]"));
        assertThat(models.get(1).mdp().states()).isSameAs(models.get(0).mdp().states());
        assertThat(models.stream()
                        .map(model -> Starts.value(
                                        model.solver(model.objective().orElseThrow())
                                                .solve())
                                .value()))
                .usingComparatorForType((a, b) -> Math.abs(a - b) < 1e-6 ? 0 : 1, Double.class)
                .containsExactly(0.999, 1.75, 1.5, 0.9);
    }

    @Test
    void statesKeepTheirVariablesAndActionsTheirNames() {
        Model model = Texts.named("retry", folder).model();
        assertThat(model.variables().names()).containsExactly("tries", "got");
        assertThat(model.mdp().actions("(1,false)")).containsExactly("cheap", "dear");
        assertThat(model.mdp().actions("(1,true)")).containsExactly("deadlock");
        assertThat(model.mdp().states().indexOf("(01,true)")).isNegative();
        assertThat(model.notes()).singleElement().asString().contains("4 states");
        Mdp<String, String> labelled =
                Conditions.labelling(model, List.of("left < 2 & !got")).mdp();
        assertThat(labelled.select("left < 2 & !got").stream().mapToObj(labelled.states()::get))
                .containsExactly("(2,false)", "(3,false)");
    }

    @Test
    void conditionsWorkOnATable() throws IOException {
        Model table = Models.read(Files.writeString(folder.resolve("t.csv"), """
                state_stock,state_sky,action,next_state_stock,next_state_sky,probability,reward
                1,sun,a,2,rain,1,0
                2,rain,a,10,rain,1,0
                10,rain,a,1,sun,1,0
                """));
        Mdp<String, String> mdp =
                Conditions.labelling(table, List.of("stock < 5 & sky = rain")).mdp();
        assertThat(mdp.select("stock < 5 & sky = rain").stream().mapToObj(mdp.states()::get))
                .containsExactly("(2,rain)");
        assertThatThrownBy(() -> Conditions.labelling(table, List.of("stok < 5")))
                .hasMessageContaining("did you mean 'stock'");
    }
}
