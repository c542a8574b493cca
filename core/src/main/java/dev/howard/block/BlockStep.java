package dev.howard.block;

import dev.howard.certify.Tolerance;
import java.io.Serializable;

/**
 * What every block is to do in one step.
 *
 * @param work how far it moves its states on
 * @param improving whether actions may change. Only such a step proves anything
 * @param start the values to start from
 * @param tie a gain too small to change an action for
 * @param tolerance for {@link Work#FINISH}
 */
public record BlockStep(Work work, boolean improving, AndersonWeights start, double tie, Tolerance tolerance)
        implements Serializable {
    /** How far a block moves its states on. */
    public enum Work {
        /** By one backup. */
        BACK_UP,
        /** To their optimum, for the values of the border. */
        SOLVE,
        /** To an answer with bounds of its own, which only a block without a border has. */
        FINISH
    }
}
