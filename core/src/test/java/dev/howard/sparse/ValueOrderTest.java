package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ValueOrderTest {
    /** The values differ in their leading bits or not at all, so the order is that of a stable sort. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 499, 500, 50_000})
    void theOrderIsThatOfAStableSortOnAnyNumberOfThreads(int count) {
        Random random = new Random(count);
        double[] values = random.ints(count, -3000, 3000)
                .mapToDouble(whole -> whole / 7.0)
                .toArray();
        int[] expected = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -values[i]))
                .mapToInt(i -> i)
                .toArray();
        try (WorkerPool pool = new WorkerPool(2)) {
            assertThat(ValueOrder.descending(values, pool)).isEqualTo(expected);
        }
        assertThat(ValueOrder.descending(values, WorkerPool.SERIAL)).isEqualTo(expected);
    }

    @Test
    void valuesThatAreAllCloseAreToldApartToTheLastBit() {
        double[] values = {1e9, Math.nextUp(1e9), Math.nextDown(1e9)};
        assertThat(ValueOrder.descending(values, WorkerPool.SERIAL)).containsExactly(1, 0, 2);
    }

    @Test
    void theTwoZerosAreEqualAndTheExtremesDoNotOverflow() {
        double[] values = {-0.0, -Double.MAX_VALUE, 0.0, Double.MAX_VALUE, -0.0};
        assertThat(ValueOrder.descending(values, WorkerPool.SERIAL)).containsExactly(3, 0, 2, 4, 1);
    }
}
