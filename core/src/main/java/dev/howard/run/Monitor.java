package dev.howard.run;

import dev.howard.method.Round;
import dev.howard.method.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the rounds of one solve, and the caller's limits on it. Only the caller's thread records rounds. */
public final class Monitor {
    /** How long a solve may go on past its time, to turn what it has into bounds. */
    private static final long GRACE_NANOS = 300_000_000;

    private final Thread caller = Thread.currentThread();
    private final long started = System.nanoTime();
    private final long maxRounds;
    private final double unit;

    private final Consumer<Round> watcher;
    private final List<Round> rounds = new ArrayList<>();

    private volatile @Nullable Status limit;

    /** How long the solve had run when its time was up. */
    private volatile long deadline;

    /** For the winding up of a solve, that solve's monitor. */
    private @Nullable Monitor parent;

    /** {@link Long#MAX_VALUE} is no limit. {@code unit} is what 1 in the solve is, in the units of the caller's rewards. */
    public Monitor(long maxRounds, long maxNanos, double unit, Consumer<Round> watcher) {
        this.unit = unit;
        this.maxRounds = maxRounds;
        this.deadline = maxNanos;
        this.watcher = watcher;
    }

    public List<Round> rounds() {
        return Collections.unmodifiableList(rounds);
    }

    /** Why a run that missed its tolerance ended. */
    public Status shortfall() {
        return limit == null ? Status.PRECISION_LIMIT : limit;
    }

    /** Whether the solve has been told of a limit, and is winding up. */
    public boolean hasStopped() {
        return limit != null;
    }

    void record(int changed, long sweeps, double residual, double bound) {
        Round shown = new Round(changed, sweeps, unit * residual, unit * bound);
        rounds.add(shown);
        watcher.accept(shown);
    }

    boolean isOutOfRounds() {
        if (limit == null && rounds.size() >= maxRounds) {
            limit = Status.ROUND_LIMIT;
        }
        return limit != null;
    }

    public boolean isOutOfTime() {
        if (limit == null && (parent != null ? parent.isOverdue() : lateness() >= 0)) {
            limit = caller.isInterrupted() ? Status.INTERRUPTED : Status.TIME_LIMIT;
        }
        return limit != null;
    }

    /** Whether the time to wind up is over too. */
    boolean isOverdue() {
        return (parent != null || lateness() >= GRACE_NANOS) && isOutOfTime();
    }

    /** A monitor whose only limit is that this one is overdue. */
    Monitor windingUp() {
        Monitor child = new Monitor(Long.MAX_VALUE, Long.MAX_VALUE, /* unit= */ 1, _ -> {});
        child.parent = parent != null ? parent : this;
        return child;
    }

    /** The time since the deadline, which an interrupt brings forward to when it is seen. */
    private long lateness() {
        boolean interrupted = caller.isInterrupted();
        if (deadline == Long.MAX_VALUE && !interrupted) {
            return -1;
        }
        long elapsed = System.nanoTime() - started;
        if (interrupted && elapsed < deadline) {
            deadline = elapsed;
        }
        return elapsed - deadline;
    }
}
