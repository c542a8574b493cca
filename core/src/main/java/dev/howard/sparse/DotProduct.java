package dev.howard.sparse;

import java.util.function.Consumer;

/** The inner product of two stretches of arrays. Each implementation gives the very bits of {@link DotProducts#scalar}. */
public interface DotProduct {
    double of(double[] a, int aFrom, double[] b, int bFrom, int length);

    /** A service that may have a faster inner product. */
    interface Provider {
        /** Returns at once. If its inner product proves faster, it hands that over later, from any thread. */
        void prepare(Consumer<DotProduct> whenFaster);
    }
}
