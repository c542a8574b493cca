package dev.howard.sparse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class WorkerPoolTest {
    private static final long MUCH_WORK = 10_000_000;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void eachItemIsDoneOnceBeforeTheCallReturns(int threads) {
        Random random = new Random(threads);
        try (WorkerPool pool = new WorkerPool(threads)) {
            for (int job = 0; job < 50; job++) {
                AtomicIntegerArray done = new AtomicIntegerArray(random.nextInt(200));
                pool.forEach(
                        done.length(),
                        random.nextLong(MUCH_WORK),
                        (from, to) -> IntStream.range(from, to).forEach(done::incrementAndGet));
                assertThat(IntStream.range(0, done.length()).map(done::get).filter(times -> times != 1))
                        .isEmpty();
            }
        }
    }

    @Test
    void thePartsAreTheSameEachTimeAndComeInOrder() {
        try (WorkerPool one = new WorkerPool(3);
                WorkerPool other = new WorkerPool(3)) {
            List<List<Integer>> parts = one.map(1000, MUCH_WORK, WorkerPoolTest::items);
            assertThat(parts).hasSizeGreaterThan(3);
            assertThat(parts.stream().flatMap(List::stream).toList()).isEqualTo(items(0, 1000));
            for (int job = 0; job < 20; job++) {
                assertThat(other.map(1000, MUCH_WORK, WorkerPoolTest::items)).isEqualTo(parts);
            }
        }
    }

    @Test
    void aFailureOnAnotherThreadReachesTheCallerAndThePoolGoesOn() {
        Thread caller = Thread.currentThread();
        RuntimeException exception = new IllegalStateException();
        Error error = new OutOfMemoryError();
        List<Runnable> failures = List.of(
                () -> {
                    throw exception;
                },
                () -> {
                    throw error;
                });
        try (WorkerPool pool = new WorkerPool(2)) {
            for (Runnable failure : failures) {
                // Each part waits for the other, so each thread takes one.
                Phaser both = new Phaser(2);
                assertThatThrownBy(() -> pool.run(2, part -> {
                            both.arriveAndAwaitAdvance();
                            if (!Thread.currentThread().equals(caller)) {
                                failure.run();
                            }
                        }))
                        .isSameAs(failures.indexOf(failure) == 0 ? exception : error);
            }
        }
    }

    @Test
    void cuttingManyItemsDoesNotOverflow() {
        assertThat(WorkerPool.cut(2_000_000_000, 3, 4)).isEqualTo(1_500_000_000);
    }

    private static List<Integer> items(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }
}
