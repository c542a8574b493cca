package dev.howard.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Faults;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndexedBuilderTest {
    @Test
    void aForecastThatCreepsUpCausesFewCopies() {
        int states = 100_000;
        IndexedBuilder<Integer, String> builder =
                new IndexedBuilder<>(IntStream.range(0, states).boxed().toList(), List.of("go"), new Faults());
        long copied = 0;
        for (int state = 0; state < states; state++) {
            long before = builder.bytes();
            builder.choice(state, 0);
            builder.outcome(state, 0.5, 0);
            builder.outcome((state + 1) % states, 0.5, 0);
            copied += builder.bytes() > before ? before : 0;
            builder.expectTimes(1, Long.MAX_VALUE);
        }
        // Growing by an eighth at a time copies 9 times the final size, and each kind of array counts all of them here.
        assertThat(copied).isLessThan(3 * 9 * builder.bytes());
    }
}
