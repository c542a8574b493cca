package dev.howard.bridge;

import dev.howard.io.json.Json;
import dev.howard.method.Round;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One request, from its start until Python has taken its reply. It runs on a thread of its own, so that it can be
 * cancelled. Waking that thread takes longer than a small solve, so a request that is marked as quick first runs on the
 * caller's.
 */
final class Job {
    private static final long WAIT_MILLIS = 50;
    private static final long MOST_MILLIS_TO_END = 2000;

    /** How many jobs are running, with those that were cancelled and have not ended yet. */
    private static final AtomicInteger AT_WORK = new AtomicInteger();

    private static final Map<Long, Job> OPEN = new ConcurrentHashMap<>();

    /** By the number of the job that made it, what Python still refers to. */
    private static final Map<Long, Object> KEPT = new ConcurrentHashMap<>();

    /** Closing it ends all reading of the caller's arrays, which may be freed once the job is cancelled. */
    final Arena lent = Arena.ofShared();

    /** Whether it runs on the caller's thread, and so must end soon or throw {@link NotQuick}. */
    volatile boolean hurried;

    private volatile @Nullable Future<?> running;
    private volatile @Nullable Reply reply;
    private long rounds;
    private double bound = Double.POSITIVE_INFINITY;

    /** The job is to start again, on a thread of its own. */
    static final class NotQuick extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Apart, so that a process with quick jobs alone never makes it. */
    private static final class Threads {
        static final ExecutorService POOL = Executors.newCachedThreadPool(
                Thread.ofPlatform().name("howard-job").daemon().factory());
    }

    private Job() {}

    static long start(long number, byte[] json) {
        Job job = new Job();
        Request request = new Request((Map<?, ?>) Objects.requireNonNull(Json.tree(json)), job);
        for (Object dropped : request.list("drop")) {
            KEPT.remove(((Number) dropped).longValue());
        }
        if (!request.text("op").equals("progress")) {
            Heap.collectIfGrown(request.has("drop"));
        }
        OPEN.put(number, job);
        job.hurried = request.flag("quick");
        if (job.hurried) {
            try {
                return job.run(request).length();
            } catch (NotQuick e) {
                job.hurried = false;
            }
        }
        job.running = Threads.POOL.submit(() -> job.run(request));
        return await(number);
    }

    static long await(long number) {
        Job job = open(number);
        try {
            Objects.requireNonNull(job.running).get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
            return Objects.requireNonNull(job.reply).length();
        } catch (TimeoutException | InterruptedException e) {
            return Bridge.RUNNING;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Error error ? error : new AssertionError(e);
        }
    }

    static long take(long number, MemorySegment into) {
        Reply reply = Objects.requireNonNull(open(number).reply);
        reply.copyTo(into);
        reply.kept().ifPresent(kept -> KEPT.put(number, kept));
        OPEN.remove(number);
        return reply.length();
    }

    /** Does not wait for the job's thread, which ends at its next chance. */
    static long cancel(long number) {
        Job job = OPEN.remove(number);
        if (job != null) {
            Future<?> running = job.running;
            if (running != null) {
                running.cancel(/* mayInterruptIfRunning= */ true);
            }
            job.lent.close();
        }
        return 0;
    }

    /** Cancels all jobs, and waits a while for them to end. A JVM crashes if it collects garbage while its process exits. */
    static long endAll() throws InterruptedException {
        OPEN.keySet().forEach(Job::cancel);
        for (long waited = 0; AT_WORK.get() > 0 && waited < MOST_MILLIS_TO_END; waited++) {
            Thread.sleep(1);
        }
        return 0;
    }

    static Object kept(long number) {
        return Objects.requireNonNull(KEPT.get(number));
    }

    /** How far another job has come. */
    static Reply progress(Request request) {
        Job job = open(request.whole("job"));
        synchronized (job) {
            return new Reply().put("progress", List.of(job.rounds, job.bound));
        }
    }

    synchronized void note(Round round) {
        rounds++;
        bound = round.bound();
    }

    private Reply run(Request request) {
        AT_WORK.incrementAndGet();
        try {
            Reply made = Operations.answer(request).finished();
            reply = made;
            return made;
        } finally {
            AT_WORK.decrementAndGet();
        }
    }

    private static Job open(long number) {
        return Objects.requireNonNull(OPEN.get(number));
    }
}
