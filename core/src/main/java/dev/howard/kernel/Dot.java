package dev.howard.kernel;

/** The inner product of two stretches of arrays. Each implementation gives the very bits of {@link Dots#scalar}. */
public interface Dot {
    double of(double[] a, int aFrom, double[] b, int bFrom, int length);
}
