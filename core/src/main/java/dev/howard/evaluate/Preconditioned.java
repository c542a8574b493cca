package dev.howard.evaluate;

/**
 * A chain's system in a form with the same solution, that {@link BiCgStab} solves sooner. Vectors are by place. The defaults are
 * for a preconditioner on the right, which leaves right-hand sides and residuals as they are.
 */
interface Preconditioned {
    /** Turns a right-hand side of the {@link Splitting} into one of this system. */
    default void enter(double[] b, double[] out) {
        System.arraycopy(b, 0, out, 0, b.length);
    }

    /** Writes the matrix times {@code x}. */
    void apply(double[] x, double[] out);

    /** The inverse of {@link #enter}. Returns either array. */
    default double[] restore(double[] residual, double[] spare) {
        return residual;
    }

    /** Writes the solution of the splitting, from that of this system. */
    void leave(double[] y, double[] x);

    /** What {@link #apply} costs, in sweeps. */
    int cost();
}
