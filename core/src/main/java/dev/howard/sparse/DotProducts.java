package dev.howard.sparse;

import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Inner products: scalar ones, until this JVM has summed so many dense rows that vector instructions are worth their
 * warm-up. They are then compiled on another thread, and taken into use if they measure faster. No result shows when.
 */
public final class DotProducts {
    private static final long ENTRIES_BEFORE_TRYING = 100_000_000;
    private static final long TRIAL_NANOS = 2_000_000_000L;
    private static final AtomicLong entriesSeen = new AtomicLong();

    private static volatile @Nullable DotProduct vector;

    private DotProducts() {}

    public static double dot(double[] a, int aFrom, double[] b, int bFrom, int length) {
        DotProduct faster = vector;
        return faster == null ? scalar(a, aFrom, b, bFrom, length) : faster.of(a, aFrom, b, bFrom, length);
    }

    /** Sums in four strands, so that no addition waits for the one before. */
    public static double scalar(double[] a, int aFrom, double[] b, int bFrom, int length) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            sum0 += a[aFrom + i] * b[bFrom + i];
            sum1 += a[aFrom + i + 1] * b[bFrom + i + 1];
            sum2 += a[aFrom + i + 2] * b[bFrom + i + 2];
            sum3 += a[aFrom + i + 3] * b[bFrom + i + 3];
        }
        for (; i < length; i++) {
            sum0 += a[aFrom + i] * b[bFrom + i];
        }
        return (sum0 + sum2) + (sum1 + sum3);
    }

    /** Tells of an improvement pass over some rows. */
    public static void passedOver(Rows rows) {
        if (rows.count > 0 && rows.isDense(rows.count / 2)) {
            long before = entriesSeen.getAndAdd(rows.entries());
            if (before < ENTRIES_BEFORE_TRYING && before + rows.entries() >= ENTRIES_BEFORE_TRYING) {
                Thread trial = new Thread(DotProducts::tryVectors, "howard-vector-trial");
                trial.setDaemon(true);
                trial.start();
            }
        }
    }

    private static void tryVectors() {
        try {
            for (DotProduct candidate : ServiceLoader.load(DotProduct.class, DotProduct.class.getClassLoader())) {
                for (long start = System.nanoTime(); vector == null && System.nanoTime() - start < TRIAL_NANOS; ) {
                    vector = nanos(candidate) < 0.8 * nanos(DotProducts::scalar) ? candidate : null;
                }
            }
        } catch (ServiceConfigurationError noVectorApi) {
            vector = null;
        }
    }

    /** The best of many short timings, so that losing the core does not count. */
    private static long nanos(DotProduct dot) {
        double[] numbers = new double[1003];
        long best = Long.MAX_VALUE;
        for (int repeat = 0; repeat < 200; repeat++) {
            long start = System.nanoTime();
            numbers[0] = dot.of(numbers, 0, numbers, 1, numbers.length - 1);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best;
    }
}
