package dev.howard.method;

/** How the values of a policy are found. */
public enum Evaluation {
    /** Starts with sweeps, and switches by the progress that it sees. The default. */
    AUTO,
    /** Sweeps with two arrays: each state sees the values of the sweep before. */
    SWEEP,
    /** Sweeps in place: each state sees the new values of those before it. */
    IN_PLACE,
    /** A preconditioned Krylov method, BiCGStab. */
    KRYLOV,
    /** Sparse Gaussian elimination. It declines a model whose matrix would fill in too much. */
    DIRECT
}
