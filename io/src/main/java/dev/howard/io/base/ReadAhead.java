package dev.howard.io.base;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches on other threads while the caller uses the ones before. Batches are filled one after another, and then
 * finished side by side, also by the caller when it would otherwise wait. The caller sees what it would see alone: the batches in order, and a failure only after all that
 * was read before it. Input of one batch starts no thread.
 *
 * @param <T> the type of batches, which are reused
 */
public final class ReadAhead<T> implements AutoCloseable {
    /** Beyond these, the one thread that uses the batches cannot keep up. */
    private static final int MAX_THREADS = 8;

    /** For each thread: enough for the others to go on while it waits for a core. */
    private static final int BATCHES_PER_THREAD = 4;

    private final Supplier<T> blank;
    private final Filler<T> filler;
    private final BlockingQueue<T> used = new LinkedBlockingQueue<>();
    private final BlockingQueue<PendingBatch> begun = new LinkedBlockingQueue<>();
    private final List<Thread> readers = new ArrayList<>();
    private final Lock filling = new ReentrantLock();
    private @Nullable PendingBatch current;
    private boolean exhausted;

    /** Makes the batches. */
    @FunctionalInterface
    public interface Filler<T> {
        /** Puts the next part of the input into a batch, and says whether more may follow. */
        boolean fill(T batch) throws IOException;

        /** Does the work on a filled batch that needs no other. It is called even if filling failed half way. */
        default void finish(T batch) throws IOException {}
    }

    public ReadAhead(Supplier<T> blank, Filler<T> filler) {
        this.blank = blank;
        this.filler = filler;
    }

    /** The next batch, or null at the end. The one before may no longer be used. */
    public @Nullable T next() throws IOException {
        if (current == null) {
            current = new PendingBatch(blank.get());
            current.fill();
            current.finish();
        } else if (current.failure instanceof IOException e) {
            throw e;
        } else if (current.failure instanceof RuntimeException e) {
            throw e;
        } else if (current.failure instanceof Error e) {
            throw e;
        } else if (current.more) {
            used.add(current.batch);
            current = await();
        } else {
            return null;
        }
        return current.batch;
    }

    /** Stops the other threads, so that their input may be closed. */
    @Override
    public void close() {
        readers.forEach(Thread::interrupt);
        try {
            for (Thread reader : readers) {
                reader.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private PendingBatch await() throws InterruptedIOException {
        if (readers.isEmpty()) {
            start();
        }
        try {
            while (!isReady(begun.peek()) && help()) {}
            PendingBatch job = begun.take();
            job.finished.await();
            return job;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private boolean isReady(@Nullable PendingBatch job) {
        return job != null && job.finished.getCount() == 0;
    }

    private void start() {
        int threads = Math.max(2, Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()));
        for (int k = 1; k < BATCHES_PER_THREAD * threads; k++) {
            used.add(blank.get());
        }
        for (int k = 1; k < threads; k++) {
            Thread reader = new Thread(this::work, "howard-reader");
            reader.setDaemon(true);
            reader.start();
            readers.add(reader);
        }
    }

    /** Makes a batch, if one is free. */
    private boolean help() throws InterruptedException {
        T batch = used.poll();
        return batch != null && make(batch);
    }

    private void work() {
        try {
            while (make(used.take())) {}
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if the input has ended. */
    private boolean make(T batch) throws InterruptedException {
        PendingBatch job = new PendingBatch(batch);
        filling.lockInterruptibly();
        try {
            if (exhausted) {
                return false;
            }
            begun.add(job);
            job.fill();
            exhausted = !job.more;
        } finally {
            filling.unlock();
        }
        job.finish();
        return true;
    }

    private final class PendingBatch {
        final T batch;
        final CountDownLatch finished = new CountDownLatch(1);
        boolean more;

        @Nullable
        Throwable failure;

        PendingBatch(T batch) {
            this.batch = batch;
        }

        void fill() {
            try {
                more = filler.fill(batch);
            } catch (IOException | RuntimeException | Error e) {
                failure = e;
            }
        }

        void finish() {
            try {
                filler.finish(batch);
            } catch (IOException | RuntimeException | Error e) {
                failure = e;
            }
            finished.countDown();
        }
    }
}
