package dev.howard.iterate;

import dev.howard.method.Round;
import dev.howard.method.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the rounds of one solve, and the caller's limits on it. Used from the caller's thread alone. */
public final class Monitor {
    private final long started = System.nanoTime();
    private final long maxRounds;
    private final long maxNanos;
    private final Consumer<Round> watcher;
    private final List<Round> rounds = new ArrayList<>();
    private double unit = 1;
    private @Nullable Status limit;

    /** {@link Long#MAX_VALUE} is no limit. */
    public Monitor(long maxRounds, long maxNanos, Consumer<Round> watcher) {
        this.maxRounds = maxRounds;
        this.maxNanos = maxNanos;
        this.watcher = watcher;
    }

    /** Says what 1 in the rounds to come is, in the units of the caller's rewards. */
    public void setUnit(double unit) {
        this.unit = unit;
    }

    public List<Round> rounds() {
        return Collections.unmodifiableList(rounds);
    }

    /** Why a run that missed its tolerance ended. */
    public Status shortfall() {
        return limit == null ? Status.PRECISION_LIMIT : limit;
    }

    /** Whether the solve has been told of a limit, and is winding up. */
    boolean hasStopped() {
        return limit != null;
    }

    void record(Round round) {
        Round shown = new Round(round.changed(), round.sweeps(), unit * round.residual(), unit * round.bound());
        rounds.add(shown);
        watcher.accept(shown);
    }

    boolean isOutOfRounds() {
        if (limit == null && rounds.size() >= maxRounds) {
            limit = Status.ROUND_LIMIT;
        }
        return limit != null;
    }

    boolean isOutOfTime() {
        if (limit == null && Thread.currentThread().isInterrupted()) {
            limit = Status.INTERRUPTED;
        } else if (limit == null && maxNanos != Long.MAX_VALUE && System.nanoTime() - started >= maxNanos) {
            limit = Status.TIME_LIMIT;
        }
        return limit != null;
    }
}
