package dev.howard.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.io.data.Answer;
import dev.howard.io.data.Variables;
import dev.howard.model.Mdp;
import dev.howard.model.MdpBuilder;
import dev.howard.model.Objective;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

final class PolicyRuleTest {
    /** A model whose states stand in falling order, and in which one given action pays. */
    private static Answer following(IntFunction<String> policy) {
        MdpBuilder<String, String> builder = Mdp.builder();
        for (int state = 99; state >= 0; state--) {
            builder.add("" + state, policy.apply(state), "0", 1, 1).add("" + state, "other", "0", 1, 0);
        }
        Mdp<String, String> mdp = builder.build();
        return Answer.of(
                Solver.solve(mdp, Objective.discounted(0.5)),
                Variables.ofJoined(List.of("stock"), mdp.states()),
                Map.of(),
                List.of());
    }

    @Test
    void aRuleIsSaidInWords() {
        assertThat(PolicyRule.of(following(stock -> "" + (stock <= 15 ? 65 - stock : 0))))
                .contains("order up to 65 when stock is 15 or less, and otherwise nothing");
        assertThat(PolicyRule.of(following(stock -> stock < 5 ? "buy" : stock < 90 ? "hold" : "sell")))
                .contains(
                        "'buy' when stock is 4 or less; 'hold' when it is from 5 to 89; 'sell' when it is 90 or more");
        assertThat(PolicyRule.of(following(_ -> "wait"))).contains("always 'wait'");
    }

    @Test
    void oneExceptionIsEnoughToLeaveItOut() {
        assertThat(PolicyRule.of(following(stock -> "" + (stock <= 15 ? 65 - stock : stock == 80 ? 1 : 0))))
                .isEmpty();
        assertThat(PolicyRule.of(following(stock -> "" + (stock == 7 ? 57 : stock <= 15 ? 65 - stock : 0))))
                .isEmpty();
    }

    @Test
    void theTerminalListsNumbersInTheirOrder() throws IOException {
        StringWriter out = new StringWriter();
        TerminalText.write(following(_ -> "wait"), out);
        assertThat(out.toString()
                        .lines()
                        .filter(line -> line.matches("\\d+ .*"))
                        .map(line -> line.substring(0, line.indexOf(" ")))
                        .limit(12))
                .containsExactly("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11");
    }
}
