package dev.howard.evaluate;

/** A chain's system in a form with the same solution, that {@link BiCgStab} solves sooner. Vectors are by place. */
interface Preconditioned {
    /** Turns a right-hand side of the {@link Splitting} into one of this system. */
    void enter(double[] b, double[] out);

    /** Writes the matrix times {@code x}. */
    void apply(double[] x, double[] out);

    /** The inverse of {@link #enter}. Returns either array. */
    double[] restore(double[] residual, double[] spare);

    /** Writes the solution of the splitting, from that of this system. */
    void leave(double[] y, double[] x);

    /** What {@link #apply} costs, in sweeps. */
    int cost();
}
