package dev.howard.run;

import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.sparse.WorkerPool;

/**
 * How a solve is to proceed, and who does and watches the work.
 *
 * @param sweeps the sweeps in a round of {@link Method#MODIFIED}
 * @param reported whether its rounds are the caller's business, and count towards the caller's limit
 */
public record Run(Method method, Evaluation evaluation, int sweeps, WorkerPool pool, Monitor monitor, boolean reported)
        implements AutoCloseable {
    /** Ends work that has nothing to show until it is finished, such as graph analysis. */
    public static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** For work on one thread that no limit ends, but an interrupt. */
    public static Run unlimited() {
        Monitor monitor = new Monitor(Long.MAX_VALUE, Long.MAX_VALUE, /* unit= */ 1, _ -> {});
        return byDefault(WorkerPool.SERIAL, monitor).unreported();
    }

    /** By the default method. */
    public static Run byDefault(WorkerPool pool, Monitor monitor) {
        return new Run(Method.AUTO, Evaluation.AUTO, 1, pool, monitor, /* reported= */ true);
    }

    /** Whether its evaluation is a fixed number of plain sweeps. */
    public boolean isTruncated() {
        return method == Method.MODIFIED || method == Method.VALUE;
    }

    /** For work that the caller did not ask for by name: as fast as possible, and unseen. */
    public Run auxiliary() {
        return byDefault(pool, monitor).unreported();
    }

    /** For turning what a stopped run has into bounds, which gets a moment longer than the run. */
    public Run windingUp() {
        return byDefault(pool, monitor.windingUp()).unreported();
    }

    /** Whether the time is up, and so is the moment for winding up. Any thread may ask. */
    public boolean isOverdue() {
        return monitor.isOverdue();
    }

    /** Throws {@link Abandoned} if the run {@link #isOverdue}. */
    public void abandonIfOverdue() {
        if (isOverdue()) {
            throw new Abandoned();
        }
    }

    /** For one of several jobs that run side by side. */
    public Run onOneThread() {
        return new Run(method, evaluation, sweeps, WorkerPool.SERIAL, monitor, /* reported= */ false);
    }

    public Run unreported() {
        return new Run(method, evaluation, sweeps, pool, monitor, /* reported= */ false);
    }

    /** Records a {@link Round}, if the caller sees them. */
    public void report(long changed, long sweepsMade, double residual, double bound) {
        if (reported) {
            monitor.record((int) Math.min(changed, Integer.MAX_VALUE), sweepsMade, residual, bound);
        }
    }

    /** Whether a limit has been reached. The {@link Monitor} then knows the {@link Status}. */
    public boolean mustStop() {
        return monitor.isOutOfTime() || (reported && monitor.isOutOfRounds());
    }

    /** Ends the threads, which it shares with the runs that were made from it. */
    @Override
    public void close() {
        pool.close();
    }
}
