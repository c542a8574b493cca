package dev.howard.sparse;

/** The inner product of two stretches of arrays. Each implementation gives the very bits of {@link DotProducts#scalar}. */
public interface DotProduct {
    double of(double[] a, int aFrom, double[] b, int bFrom, int length);
}
