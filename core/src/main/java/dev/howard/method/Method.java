package dev.howard.method;

/** How evaluation and improvement alternate. Every method gives the same proven bounds; they differ in speed. */
public enum Method {
    /** Policy iteration that evaluates only as far as the next improvement needs. The fastest, and the default. */
    AUTO,
    /** The textbook's policy iteration: evaluate fully, improve, and stop when no action changes. */
    POLICY,
    /** Modified policy iteration: a fixed number of sweeps between improvements. */
    MODIFIED,
    /** Value iteration, which is modified policy iteration with one sweep. */
    VALUE,
    /** Asynchronous value iteration: states are updated in place, in an order that the caller may give. */
    ASYNC
}
