package dev.howard.bench;

import dev.howard.sparse.WorkerPool;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A pass over far more data than the caches hold, on a pool of threads. */
@State(Scope.Benchmark)
@Fork(value = 1, jvmArgsAppend = "-Xmx4g")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public abstract class Streaming {
    @Param({"1", "2"})
    public int threads;

    WorkerPool pool;

    /** What a pass has to read. JMH shows it for each nanosecond, which is in GB/s. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Traffic {
        public long bytes;
    }

    @Setup
    public void start() {
        pool = new WorkerPool(threads);
        prepare();
    }

    /** Makes the data, once there is a pool. */
    abstract void prepare();

    @TearDown
    public void stop() {
        pool.close();
    }
}
