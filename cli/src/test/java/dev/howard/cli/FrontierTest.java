package dev.howard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FrontierTest {
    @Test
    void theReportGivesThePriceAtWhichToSwitch(@TempDir Path folder) throws IOException {
        Session session = new Session(folder);
        session.write("line.csv", """
                state,action,next_state,probability,delay,spend
                open,few,open,1,5,10
                open,many,open,1,1,110
                """);
        String line = "frontier line.csv --rewards delay --minimize --against spend --discount 0.5 --report ";
        session.out(line + "page.html");
        // Each sum is twice a step's, so 200 more buys 8 less.
        assertThat(folder.resolve("page.html"))
                .content()
                .contains(
                        "<h1>line.csv</h1>",
                        "one unit less of delay",
                        "the extra spend for each unit",
                        "below 25, take point 1 (delay 10, spend 20); above 25, take point 2 (delay 2, spend 220).");
        assertThat(session.run(line + "line.csv").err()).contains("will not write over the input");
    }

    @Test
    void aWeightedGainThatCancelsIsNoShortfall(@TempDir Path folder) throws IOException {
        Session session = new Session(folder);
        session.write("shop.csv", """
                state,action,next_state,probability,profit,waste
                empty,close,empty,1,0,0
                empty,order,full,1,-3,0
                full,sell,full,0.7,10,1
                full,sell,empty,0.3,10,1
                """);
        // An open shop is full for 10 steps in 13, and earns (100 - 9) / 13. At the price between the two points, both
        // gain 0.
        assertThat(session.out("frontier shop.csv --rewards profit --against waste --criterion average"))
                .contains("0.76923")
                .doesNotContain("precision");
    }
}
