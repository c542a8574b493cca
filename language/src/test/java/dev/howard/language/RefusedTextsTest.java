package dev.howard.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.howard.model.ModelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RefusedTextsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            mdp ~ pta ~ line 1, column 1: howard does not support clocks
            mdp ~ smg ~ games
            mdp ~ pomdp ~ partial observation
            const int N; ~ const int N; const int M; formula f = M; label "m" = M > 0; ~ the constant M has no value
            [0..N] ~ [0..N ~ line 6, column 16: expected ']'
            0.5 : true ~ 0.4 : true ~ line 12, column 3: the probabilities sum to 0.9, not 1
            0.5 : true ~ -0.5 : true ~ The state is (tries=0, got=false)
            [dear] !got & left > 0 ~ [dear] !got ~ tries would become 4, outside its range [0..3]
            [cheap] true -> ~ [cheap] tries -> ~ needs true or false
            N - tries ~ N - left ~ defined by means of itself
            N - tries ~ N - trise ~ did you mean 'tries'
            N - tries ~ mod(N, tries) ~ line 4, column 16: the modulus is 0
            """)
    void aFaultOfTheModelIsNamed(String from, String to, String message) {
        Specification changed = Texts.of(Texts.RETRY.replace(from, to), folder).set("N", 3);
        assertThatThrownBy(changed::model).isInstanceOf(ModelException.class).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            retry ~ P=? [ F got ] ~ ask for min or max
            retry ~ Pmax=? [ F G got ] ~ column 12: howard does not support LTL
            retry ~ Pmax=? [ F P>0 [ X got ] ] ~ nested
            retry ~ <<1>> Pmax=? [ F got ] ~ games
            retry ~ R{"cash"}min=? [ C ] ~ there are [money, tries]
            retry ~ filter(state, Pmax=? [ F got ], got) ~ needs one state
            retry ~ best ~ there is no property
            queue ~ P=? [ F<=2 n=3 ] ~ bounds on time
            """)
    void aPropertyIsRefusedByName(String model, String property, String message) {
        assertThatThrownBy(() -> Texts.named(model, folder).model(property))
                .isInstanceOf(ModelException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aConstantThatNothingUsesIsRefused() {
        assertThatThrownBy(Texts.named("retry", folder).set("n", 3)::model)
                .hasMessageContaining("--set n: there is no such constant");
    }

    @Test
    void deepAndHugeTextsMeetTheirLimits() {
        String doubling = IntStream.range(0, 60)
                .mapToObj(k -> "formula f%d = f%d + f%d;".formatted(k + 1, k, k))
                .collect(Collectors.joining());
        for (String text : List.of(
                Texts.WALK + "formula f = " + "(".repeat(200_000) + "x" + ")".repeat(200_000)
                        + "; label \"l\" = f > 0;",
                Texts.WALK + "label \"l\" = " + "!".repeat(200_000) + "(x=1);",
                Texts.WALK + "label \"l\" = x" + "+x".repeat(200_000) + " > 0;",
                Texts.WALK + "formula f0 = x;" + doubling + "label \"l\" = f60 > 0;",
                "{\"a\":" + "[".repeat(200_000))) {
            assertThatThrownBy(Texts.of(text, folder)::model)
                    .isInstanceOf(ModelException.class)
                    .hasMessageMatching("(?s).*(deep|nest).*");
        }
    }

    @Test
    void anExpressionNearTheLimitIsCompiled() {
        String text = "dtmc module m x : [0..9000]; [] x" + "+1-1".repeat(2000) + " < 9000 -> (x'=x+1); endmodule";
        assertThat(Texts.of(text, folder).model().mdp().states()).hasSize(9001);
    }

    /** Pieces of a text are dropped, repeated, or replaced by others. Whatever comes of it is a model or a refusal. */
    @Test
    void noMutationCrashesAReader() {
        Random random = new Random(1);
        List<String> texts =
                List.of(Texts.RETRY, Texts.RELAY, Texts.QUEUE + "const int N;", Texts.DOUBT + "const int N;");
        List<String> properties = List.of(
                "filter(max, Pmax=? [ !got U^{rew{1}<=4,steps>1} tries = 2 ], \"init\")",
                "points", "R{1}>0.5 [ S ]", "Pmaxmin=? [ G<=3 s!=2 ]");
        int answered = 0;
        int trials = Integer.getInteger("howard.models", 1000);
        for (int trial = 0; trial < trials; trial++) {
            int kind = trial % texts.size();
            boolean ofProperty = kind != 1 && random.nextInt(4) == 0;
            String text = ofProperty ? texts.get(kind) : mutated(texts.get(kind), random);
            String property = ofProperty ? mutated(properties.get(kind), random) : properties.get(kind);
            try {
                answered += Texts.of(text, folder)
                                .set("N", 3)
                                .maxStates(500)
                                .model(property)
                                .mdp()
                                .states()
                                .isEmpty()
                        ? 0
                        : 1;
            } catch (RuntimeException e) {
                assertThat(e).as("%s%n%s", text, property).isInstanceOf(ModelException.class);
            }
        }
        assertThat(answered).isBetween(trials / 50, trials / 2);
    }

    private static String mutated(String text, Random random) {
        List<String> odd = List.of(
                "0",
                "-1",
                "1e400",
                "0.5",
                "99999999999999999999",
                "null",
                "true",
                "[]",
                "{}",
                "\"\"",
                "\u0000",
                "é",
                "//",
                "1/0");
        List<String> pieces = new ArrayList<>(Pattern.compile("\"[^\"]*\"|[\\w.]+|->|\\S")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList());
        int at = random.nextInt(pieces.size());
        switch (random.nextInt(5)) {
            case 0 -> pieces.remove(at);
            case 1 -> pieces.add(at, pieces.get(random.nextInt(pieces.size())));
            case 2 -> pieces.set(at, odd.get(random.nextInt(odd.size())));
            default -> {
                char first = pieces.get(at).charAt(0);
                List<String> alike = pieces.stream()
                        .filter(piece -> Character.getType(piece.charAt(0)) == Character.getType(first))
                        .toList();
                pieces.set(at, alike.get(random.nextInt(alike.size())));
            }
        }
        return String.join(" ", pieces).replaceAll("([<>!]) =", "$1=").replace("0 .. ", "0..");
    }
}
