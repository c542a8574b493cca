package dev.howard.operator;

import dev.howard.sparse.Range;

/**
 * The discount of an undiscounted evaluation. A policy may never end, and its system is then singular. So the correction to the
 * values, but not the problem, is discounted slightly, as in the lambda-policy iteration of Bertsekas and Ioffe (1996). Such a
 * policy then looks very bad, or its classes very different, and the next improvement leaves it.
 */
final class Damping {
    private static final double FIRST = 1e-5;
    private static final double LEAST_FOR_A_NEW_POLICY = 1e-9;
    private static final double LEAST = 1e-30;

    /** Where the process cannot end, a correction holds a constant over the damping, which must not swamp the rest. */
    private static final double LEAST_WITHOUT_END = 1e-12;

    private final boolean closed;
    private final double pace;

    /** A policy that is greedy for exact values ends, and elimination is no slower for a small damping. */
    private boolean wasExact;

    /** The chance of ending that is added to each step; 0 if none is needed. */
    double amount;

    /** {@code pace} is the chance that the slowest state makes a step of its own: it must not be discounted away first. */
    Damping(boolean needed, boolean closed, double pace) {
        this.closed = closed;
        this.pace = Math.max(pace, LEAST_WITHOUT_END / FIRST);
        amount = needed ? FIRST * this.pace : 0;
    }

    /** Is called before an evaluation. */
    void prepare(boolean policyIsNew) {
        amount = amount > 0 && policyIsNew
                ? Math.max(amount, (wasExact ? LEAST_WITHOUT_END : LEAST_FOR_A_NEW_POLICY) * pace)
                : amount;
    }

    /** Shrinks if it has left too much of a residual of this size: about itself times the correction. */
    void adapt(Range correction, double residual, boolean policyIsNew, boolean exact) {
        wasExact = exact && !closed;
        if (amount * (closed ? correction.radius() : correction.size()) > (policyIsNew ? 0.01 : 1e-4) * residual) {
            amount =
                    Math.max(closed ? LEAST_WITHOUT_END : LEAST, amount * (wasExact ? 1e-3 : policyIsNew ? 0.1 : 0.01));
        }
    }
}
