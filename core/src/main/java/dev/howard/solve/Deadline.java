package dev.howard.solve;

import dev.howard.method.Status;
import dev.howard.model.ModelException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * A moment by which all of some work is to end, however many runs it takes. Work that heeds one also ends when its thread
 * is interrupted. Immutable.
 */
public final class Deadline {
    /** Only an interrupt ends the work. */
    public static final Deadline NONE = new Deadline(Long.MAX_VALUE);

    private final long started = System.nanoTime();
    private final long nanos;

    private Deadline(long nanos) {
        this.nanos = nanos;
    }

    /** So long from now. */
    public static Deadline after(Duration limit) {
        ModelException.require(!limit.isNegative(), "the time limit must not be negative");
        return new Deadline(TimeUnit.NANOSECONDS.convert(limit));
    }

    /** This deadline, or one so long from now if that comes first. */
    public Deadline within(Duration limit) {
        return limit.compareTo(left()) < 0 ? after(limit) : this;
    }

    /** The time to go: 0 once it has passed, and centuries if there is no limit. */
    public Duration left() {
        return Duration.ofNanos(nanosLeft());
    }

    /** Why work that a thread began must stop now, if it must. */
    public Optional<Status> reason(Thread caller) {
        return caller.isInterrupted()
                ? Optional.of(Status.INTERRUPTED)
                : nanosLeft() == 0 ? Optional.of(Status.TIME_LIMIT) : Optional.empty();
    }

    /** Why this thread's work must stop now, if it must. */
    public Optional<Status> reason() {
        return reason(Thread.currentThread());
    }

    /** Throws {@link Stopped} if this thread's work must stop now. */
    public void check() {
        Optional<Status> reason = reason();
        if (reason.isPresent()) {
            throw new Stopped(reason.get());
        }
    }

    private long nanosLeft() {
        return nanos == Long.MAX_VALUE ? nanos : Math.max(0, nanos - (System.nanoTime() - started));
    }
}
