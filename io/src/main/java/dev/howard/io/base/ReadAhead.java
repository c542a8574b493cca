package dev.howard.io.base;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills batches on another thread while the caller uses the ones before. The caller sees what it would see alone: the
 * batches in order, and a failure only after all that was read before it. Input of one batch starts no thread.
 *
 * @param <T> the type of batches, which are reused
 */
public final class ReadAhead<T> implements AutoCloseable {
    /** Enough for either thread to go on while the other waits for a core. */
    private static final int BATCHES = 8;

    private final Supplier<T> blank;
    private final Filler<T> filler;
    private final BlockingQueue<T> used = new LinkedBlockingQueue<>();
    private final BlockingQueue<Filled<T>> ready = new LinkedBlockingQueue<>();
    private @Nullable Filled<T> current;
    private @Nullable Thread reader;

    /** Puts the next part of the input into a batch, and says whether more may follow. */
    @FunctionalInterface
    public interface Filler<T> {
        boolean fill(T batch) throws IOException;
    }

    private record Filled<T>(
            T batch, boolean more, @Nullable Throwable failure) {}

    public ReadAhead(Supplier<T> blank, Filler<T> filler) {
        this.blank = blank;
        this.filler = filler;
    }

    /** The next batch, or null at the end. The one before may no longer be used. */
    public @Nullable T next() throws IOException {
        if (current == null) {
            current = fill(blank.get());
            if (current.more) {
                start();
            }
        } else if (current.more) {
            used.add(current.batch);
            try {
                current = ready.take();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted");
            }
        } else if (current.failure instanceof IOException e) {
            throw e;
        } else if (current.failure instanceof RuntimeException e) {
            throw e;
        } else if (current.failure instanceof Error e) {
            throw e;
        } else {
            return null;
        }
        return current.batch;
    }

    /** Stops the other thread, so that its input may be closed. */
    @Override
    public void close() {
        if (reader != null) {
            reader.interrupt();
            try {
                reader.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void start() {
        for (int k = 1; k < BATCHES; k++) {
            used.add(blank.get());
        }
        reader = new Thread(this::fillAll, "howard-reader");
        reader.setDaemon(true);
        reader.start();
    }

    private void fillAll() {
        try {
            Filled<T> filled;
            do {
                filled = fill(used.take());
                ready.add(filled);
            } while (filled.more);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private Filled<T> fill(T batch) {
        try {
            return new Filled<>(batch, filler.fill(batch), null);
        } catch (IOException | RuntimeException | Error e) {
            return new Filled<>(batch, false, e);
        }
    }
}
