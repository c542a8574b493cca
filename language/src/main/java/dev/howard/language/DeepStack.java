package dev.howard.language;

import dev.howard.method.Status;
import dev.howard.solve.Stopped;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Runs work on a thread whose stack holds the deepest expression that is allowed. */
final class DeepStack {
    private static final long BYTES = 256 << 20;

    private DeepStack() {}

    static <T> T run(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread.ofPlatform().name("howard-language").stackSize(BYTES).daemon().start(task);
        try {
            return task.get();
        } catch (InterruptedException _) {
            task.cancel(/* mayInterruptIfRunning= */ true);
            Thread.currentThread().interrupt();
            throw new Stopped(Status.INTERRUPTED);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
        }
    }
}
