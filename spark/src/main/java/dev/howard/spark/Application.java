package dev.howard.spark;

import dev.howard.io.remote.Remote;
import dev.howard.model.ModelException;
import java.io.File;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.SparkSession;

/** The Spark session of one command. What the user or {@code spark-submit} has set stays as it is. */
final class Application implements AutoCloseable {
    /** Above Spark's own hook, so that Ctrl-C leaves Spark running until the answer so far is collected. */
    private static final int HOOK_PRIORITY = 100;

    final SparkSession spark;

    private final Semaphore closed = new Semaphore(0);
    private final Traffic traffic = new Traffic();
    private final Consumer<String> listener;
    private long lapStart = System.nanoTime();

    Application(Remote.Request request) {
        listener = request.traffic();
        SparkConf conf = new SparkConf();
        boolean submitted = conf.contains("spark.master");
        String master = Objects.requireNonNullElse(request.master(), conf.get("spark.master", "local[2]"));
        conf.setMaster(master)
                .setIfMissing("spark.app.name", "howard")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                // A step's values do not compress.
                .setIfMissing("spark.shuffle.compress", "false")
                // Waiting for a partition's executor beats moving the partition. But Spark may wait as long for a lost
                // one.
                .setIfMissing("spark.locality.wait", "30s")
                .setIfMissing("spark.driver.maxResultSize", "0");
        if (master.matches("local(\\[.*)?")) {
            conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1").setIfMissing("spark.driver.host", "127.0.0.1");
        } else if (!submitted) {
            conf.setIfMissing("spark.jars", ownJars());
        }
        spark = start(conf, master);
        spark.sparkContext().addSparkListener(traffic);
        ShutdownHookManager.get().addShutdownHook(closed::acquireUninterruptibly, HOOK_PRIORITY, 1, TimeUnit.DAYS);
    }

    private static SparkSession start(SparkConf conf, String master) {
        try {
            return SparkSession.builder().config(conf).getOrCreate();
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                throw Jobs.failure(e);
            }
            throw new ModelException(
                    "cannot start Spark on '" + master + "' ("
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                            + "); give --spark a master such as local[2] or spark://HOST:7077",
                    e);
        }
    }

    /** The libraries of this installation, which the launcher names, and the command line's jar beside them. */
    private static String ownJars() {
        Path home = Path.of(System.getProperty("howard.home", "."));
        return home.resolve("howard.jar").toUri() + ","
                + String.join(
                        ",",
                        Arrays.stream(Objects.requireNonNullElse(
                                        home.resolve("lib").toFile().listFiles(), new File[0]))
                                .map(jar -> jar.toURI().toString())
                                .toList());
    }

    /** The seconds since the start, or the last call. */
    double lap() {
        long start = lapStart;
        lapStart = System.nanoTime();
        traffic.loadedAt.compareAndSet(Long.MAX_VALUE, System.currentTimeMillis());
        return (double) (lapStart - start) / 1e9;
    }

    @Override
    public void close() {
        // Tasks that outlive a failed job would print that they cannot report.
        PrintStream err = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
        try {
            Jobs.runUninterruptibly(spark::stop);
        } finally {
            System.setErr(err);
            closed.release();
        }
        listener.accept(String.format(
                Locale.ROOT,
                "spark: %d jobs in all; %,d bytes exchanged to load, and %,d to solve",
                traffic.jobs.get(),
                traffic.loading.get(),
                traffic.solving.get()));
    }

    /** Counts the jobs, and what they shuffle. */
    private static final class Traffic extends SparkListener {
        final AtomicLong jobs = new AtomicLong();
        final AtomicLong loading = new AtomicLong();
        final AtomicLong solving = new AtomicLong();
        final AtomicLong loadedAt = new AtomicLong(Long.MAX_VALUE);

        @Override
        public void onJobStart(SparkListenerJobStart start) {
            jobs.incrementAndGet();
        }

        @Override
        public void onStageCompleted(SparkListenerStageCompleted stage) {
            var info = stage.stageInfo();
            boolean loaded = info.submissionTime().isDefined()
                    && (Long) info.submissionTime().get() >= loadedAt.get();
            if (info.taskMetrics() != null) {
                (loaded ? solving : loading)
                        .addAndGet(info.taskMetrics().shuffleWriteMetrics().bytesWritten());
            }
        }
    }
}
