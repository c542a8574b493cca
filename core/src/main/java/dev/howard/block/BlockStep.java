package dev.howard.block;

import dev.howard.certify.Tolerance;
import java.io.Serializable;

/**
 * What every block is to do in one step.
 *
 * @param work how far it moves its states on
 * @param start the values to start from
 * @param tie an advantage too small to change an action for, or {@link #KEEP_POLICY}
 * @param perturbation applies once values have been taken out of the problem
 * @param tolerance for {@link Work#FINISH}
 */
public record BlockStep(Work work, Anderson.Weights start, double tie, Perturbation perturbation, Tolerance tolerance)
        implements Serializable {
    /** The tie of a step that only evaluates. */
    static final double KEEP_POLICY = Double.POSITIVE_INFINITY;

    /** How far a block moves its states on. */
    public enum Work {
        /** Not at all. It measures their residual, with little rounding. */
        MEASURE,
        /** By one backup. */
        BACK_UP,
        /** To their optimum, for the values of the border. */
        SOLVE,
        /**
         * To 1 if they are outside the low trap, and 0 if they may be in it. That is the set of states which, whatever the actions,
         * never lead to an end, nor to a state whose last measured residual is above the {@linkplain Perturbation#bonus bonus}.
         */
        LOW_TRAP,
        /** The same for the high trap, from which the policy never leads to an end, nor to a residual below the bonus. */
        HIGH_TRAP,
        /** To an answer with bounds of its own, which only a block without a border has. */
        FINISH
    }

    /** An amount that is added to each reward, and a chance of ending that is added to each step. */
    public record Perturbation(double bonus, double damping) implements Serializable {}

    /** Whether actions may change. Only such a step proves anything. */
    boolean improving() {
        return tie != KEEP_POLICY;
    }
}
