package dev.howard.sparse;

import java.util.ServiceLoader;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Inner products: scalar ones, until this JVM has summed so many dense rows that a {@link DotProduct.Provider} is worth its
 * warm-up. No result shows when that takes over.
 */
public final class DotProducts {
    private static final long ENTRIES_BEFORE_PROVIDER = 100_000_000;

    private static final AtomicLong entriesSeen = new AtomicLong();
    private static volatile @Nullable DotProduct provided;

    private DotProducts() {}

    public static double dot(double[] a, int aFrom, double[] b, int bFrom, int length) {
        DotProduct faster = provided;
        return faster == null ? scalar(a, aFrom, b, bFrom, length) : faster.of(a, aFrom, b, bFrom, length);
    }

    /** Keeps four partial sums, so that no addition waits for the one before. */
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
            if (before < ENTRIES_BEFORE_PROVIDER && before + rows.entries() >= ENTRIES_BEFORE_PROVIDER) {
                // The search opens every jar of the class path, which the solve need not wait for.
                ForkJoinPool.commonPool()
                        .execute(() -> ServiceLoader.load(DotProduct.Provider.class, DotProduct.class.getClassLoader())
                                .forEach(provider -> provider.prepare(faster -> provided = faster)));
            }
        }
    }
}
