package dev.howard.spark;

import dev.howard.model.ModelException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;

/** Runs Spark jobs. A fault of the model, which a task found, is thrown as it was. */
final class Jobs {
    private Jobs() {}

    /** Values whose lineage was cut are gone, with all of their copies. */
    static final class Lost extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        Lost(Exception cause) {
            super("executors were lost again and again", cause);
        }
    }

    /** An interrupt cancels the job. */
    static <T> List<T> collect(JavaRDD<Box<T>> items) {
        Future<List<Box<T>>> job = items.collectAsync();
        try {
            return await(job);
        } catch (InterruptedException e) {
            job.cancel(true);
            Thread.currentThread().interrupt();
            throw new ModelException("interrupted before the model was loaded, so there is no answer", e);
        }
    }

    /** An interrupt is left for the caller to see once the job is done. */
    static <T> List<T> finish(JavaRDD<Box<T>> items) {
        boolean interrupted = Thread.interrupted();
        // Spark's own asynchronous jobs would not cut the lineage.
        FutureTask<List<Box<T>>> job = new FutureTask<>(items::collect);
        new Thread(job, "howard-job").start();
        try {
            while (true) {
                try {
                    return await(job);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static <T> List<T> await(Future<List<Box<T>>> job) throws InterruptedException {
        try {
            return job.get().stream().map(box -> box.item).toList();
        } catch (ExecutionException e) {
            throw failure(e);
        }
    }

    /** The fault of the model, or the lack of memory, that caused a failure; or else that failure. */
    static RuntimeException failure(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ModelException fault) {
                return fault;
            }
            if (cause instanceof SparkThrowable fault
                    && "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND".equals(fault.getCondition())) {
                return new Lost(failure);
            }
            if (cause instanceof OutOfMemoryError) {
                return new ModelException(
                        "a partition does not fit in its executor's memory; use more partitions, or larger executors",
                        failure);
            }
        }
        return new IllegalStateException("a Spark job failed", failure);
    }
}
