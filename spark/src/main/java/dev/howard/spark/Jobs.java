package dev.howard.spark;

import dev.howard.model.ModelException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;

/** Runs Spark jobs. A fault of the model, which a task found, is thrown as it was. */
final class Jobs {
    private Jobs() {}

    /** Values whose lineage was cut are gone, with all of their copies. */
    static final class ExecutorsLost extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        ExecutorsLost(Exception cause) {
            super("executors were lost again and again", cause);
        }
    }

    /** An interrupt cancels the job. */
    static <T> List<T> collect(JavaRDD<JavaSerialized<T>> items) {
        Future<List<JavaSerialized<T>>> job = items.collectAsync();
        try {
            return unwrapped(job.get());
        } catch (InterruptedException | ExecutionException e) {
            job.cancel(true);
            throw failure(e);
        }
    }

    /** For a caller that no interrupt reaches. Spark's asynchronous jobs would not cut the lineage. */
    static <T> List<T> run(JavaRDD<JavaSerialized<T>> items) {
        return unwrapped(items.collect());
    }

    /** Works on another thread, since an interrupt breaks any call to Spark. The caller stays interrupted. */
    static <T> T callUninterruptibly(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, task -> new Thread(task, "howard-spark").start())
                    .join();
        } catch (CompletionException e) {
            throw failure(e);
        }
    }

    static void runUninterruptibly(Runnable work) {
        callUninterruptibly(() -> {
            work.run();
            return true;
        });
    }

    private static <T> List<T> unwrapped(List<JavaSerialized<T>> wrapped) {
        return wrapped.stream().map(wrapper -> wrapper.item).toList();
    }

    /** The fault of the model, or the lack of memory, that caused a failure; or else that failure. */
    static RuntimeException failure(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ModelException fault) {
                return fault;
            }
            if (cause instanceof SparkThrowable fault
                    && "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND".equals(fault.getCondition())) {
                return new ExecutorsLost(failure);
            }
            if (cause.equals(failure) && cause instanceof InterruptedException) {
                Thread.currentThread().interrupt();
                return new ModelException("interrupted before the model was loaded, so there is no answer", failure);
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
