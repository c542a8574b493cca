package dev.howard.sparse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one solve. A sweep can take less time than a pool needs to wake a thread, so these spin for a while
 * between jobs. How a job is cut into parts depends on its size and the thread count alone, so results are repeatable.
 */
public final class WorkerPool implements AutoCloseable {
    /** Work, in transitions read, below which a part does not repay handing it over. */
    private static final int SMALLEST_PART = 12_000;

    private static final long SPIN_NANOS = 10_000;
    private static final long YIELD_NANOS = 500_000;

    /** Asking takes as long as building a small model. */
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    /** Does all work on the thread of the caller. Any number of threads may use it. */
    public static final WorkerPool SERIAL = new WorkerPool(1);

    public final int threads;
    private final List<Thread> helpers = new ArrayList<>();
    private volatile @Nullable Job job;
    private volatile boolean closed;

    /** Work on the items from one number up to another. */
    @FunctionalInterface
    public interface RangeWork {
        void run(int from, int to);
    }

    /** Work on the items from one number up to another, with a result. */
    @FunctionalInterface
    public interface RangeQuery<T> {
        T apply(int from, int to);
    }

    /** Work on a numbered part, which has the items from one number up to another. */
    @FunctionalInterface
    public interface PartWork {
        void run(int part, int from, int to);
    }

    /** Threads are started when a job first needs them. The caller is one of them. */
    public WorkerPool(int threads) {
        this.threads = threads;
    }

    /** For work that has no setting for threads, such as building a model. */
    public static WorkerPool onAllCores() {
        return new WorkerPool(CORES);
    }

    /** The number of parts that so much work is worth. */
    public int parts(long work) {
        return Math.clamp(work / SMALLEST_PART, 1, threads);
    }

    /** Cuts {@code items} into ranges. Large jobs get several for each thread, which evens out unequal items. */
    public void forEach(int items, long work, RangeWork range) {
        int parts = chunks(work);
        run(parts, part -> range.run(cut(items, part, parts), cut(items, part + 1, parts)));
    }

    /** Like {@link #forEach}, item by item. That costs a call for each, so it is not for the passes of an iteration. */
    public void forEachItem(int items, long work, IntConsumer action) {
        forEach(items, work, (from, to) -> {
            for (int item = from; item < to; item++) {
                action.accept(item);
            }
        });
    }

    /** Like {@link #forEach}, with the results in the order of their ranges. */
    @SuppressWarnings("unchecked")
    public <T> List<T> map(int items, long work, RangeQuery<T> range) {
        int parts = chunks(work);
        Object[] results = new Object[parts];
        run(parts, part -> results[part] = range.apply(cut(items, part, parts), cut(items, part + 1, parts)));
        return (List<T>) Arrays.asList(results);
    }

    /** Cuts {@code items} into so many equal parts, for work that keeps something for each. */
    public void inParts(int items, int parts, PartWork work) {
        run(parts, part -> work.run(part, cut(items, part, parts), cut(items, part + 1, parts)));
    }

    /** Where a part starts, when {@code items} are cut into equal parts. */
    public static int cut(int items, int part, int parts) {
        return (int) ((long) items * part / parts);
    }

    /** Runs each part once, and returns when all are done. */
    public void run(int parts, IntConsumer work) {
        if (parts == 1) {
            work.accept(0);
            return;
        }
        Job next = new Job(parts, work);
        job = next;
        while (helpers.size() < Math.min(parts, threads) - 1) {
            helpers.add(Thread.ofPlatform()
                    .name("howard-" + (helpers.size() + 1))
                    .daemon()
                    .start(this::help));
        }
        wake();
        next.work();
        next.await();
    }

    @Override
    public void close() {
        closed = true;
        wake();
    }

    private void wake() {
        for (Thread helper : helpers) {
            LockSupport.unpark(helper);
        }
    }

    private int chunks(long work) {
        int parts = parts(work);
        return parts == 1 ? 1 : parts * (int) Math.min(16, 1 + work / (8L * SMALLEST_PART * parts));
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding gives the core to the compiler, while it has work.
    private void help() {
        Job done = null;
        long idleSince = System.nanoTime();
        while (!closed) {
            Job next = job;
            if (next != done && next != null) {
                next.work();
                done = next;
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                Thread.onSpinWait();
            } else if (System.nanoTime() - idleSince < YIELD_NANOS) {
                Thread.yield();

            } else {
                LockSupport.park(this);
            }
        }
    }

    /** Parts go to whoever asks first, so a helper that gets no core holds nobody up. */
    private static final class Job {
        private final int parts;
        private final IntConsumer work;
        private final AtomicInteger claimed = new AtomicInteger();
        private final AtomicInteger finished = new AtomicInteger();
        private volatile @Nullable Throwable failure;

        Job(int parts, IntConsumer work) {
            this.parts = parts;
            this.work = work;
        }

        void work() {
            for (int part = claimed.getAndIncrement(); part < parts; part = claimed.getAndIncrement()) {
                try {
                    work.accept(part);
                } catch (RuntimeException | Error e) {
                    failure = e;
                } finally {
                    finished.incrementAndGet();
                }
            }
        }

        @SuppressWarnings("ThreadPriorityCheck") // Yielding only gives way to a helper that lost its core.
        void await() {
            for (int spins = 0; finished.get() < parts; spins++) {
                if (spins < 1000) {
                    Thread.onSpinWait();
                } else {
                    Thread.yield();
                }
            }
            if (failure instanceof RuntimeException e) {
                throw e;
            }
            if (failure instanceof Error e) {
                throw e;
            }
        }
    }
}
