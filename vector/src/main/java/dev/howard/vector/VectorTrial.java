package dev.howard.vector;

import dev.howard.sparse.DotProduct;
import dev.howard.sparse.DotProducts;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Warms {@link VectorDot} up on a thread of its own, and hands it over once it measures faster than the scalar kernel. It
 * is far slower until it is compiled, and stays so on a processor without such instructions.
 */
public final class VectorTrial implements DotProduct.Provider {
    private static final String VECTOR_API = "jdk.incubator.vector";
    private static final long MAX_TRIAL_NANOS = 2_000_000_000L;
    private static final double MAX_TIME_RATIO = 0.8;
    private static final int TIMINGS = 200;

    @Override
    public void prepare(Consumer<DotProduct> whenFaster) {
        Thread trial = new Thread(
                () -> kernel().filter(VectorTrial::becomesFaster).ifPresent(whenFaster), "howard-vector-trial");
        trial.setDaemon(true);
        trial.start();
    }

    /**
     * Empty if the Vector API is neither there nor can be loaded. Naming it at start-up costs every run a warning and time.
     * So where the JVM allows it, as the command line's does, it is loaded now.
     */
    static Optional<DotProduct> kernel() {
        if (ModuleLayer.boot().findModule(VECTOR_API).isEmpty()) {
            try {
                Object api = Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, VECTOR_API);
                VectorTrial.class.getModule().addReads((Module) api);
            } catch (ReflectiveOperationException notAllowed) {
                return Optional.empty();
            }
        }
        return Optional.of(new VectorDot());
    }

    private static boolean becomesFaster(DotProduct kernel) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < MAX_TRIAL_NANOS) {
            if (nanos(kernel) < MAX_TIME_RATIO * nanos(DotProducts::scalar)) {
                return true;
            }
        }
        return false;
    }

    /** The best of many short timings, so that losing the core does not count. */
    private static long nanos(DotProduct dot) {
        double[] numbers = new double[1003];
        long best = Long.MAX_VALUE;
        for (int repeat = 0; repeat < TIMINGS; repeat++) {
            long start = System.nanoTime();
            numbers[0] = dot.of(numbers, 0, numbers, 1, numbers.length - 1);
            best = Math.min(best, System.nanoTime() - start);
        }
        return best;
    }
}
