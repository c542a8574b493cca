package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;

/** When the loop may stop, and what follows from that for ties and for evaluation. Each answer is for the last pass. */
public interface StoppingRule {
    /** Rounding errors can build up in an iteration, to about this many times those of one backup. */
    double MOST_NOISE_GROWTH = 0x1p20;

    /** Takes in a pass of the operator. */
    void observe(Residual residual);

    boolean isMet();

    /** Whether the policy's own residual is within this fraction of what the rule allows, or lost in rounding. */
    boolean isEvaluated(double fraction);

    /** A measure of the way still to go, to compare rounds by. */
    double distance();

    /** Whether rounding alone keeps the rule from being met. */
    boolean isOutOfReach();

    /** Whether rounding might be what keeps the distance from shrinking. */
    boolean isNearNoise();

    /** An advantage too small to matter, or to tell from rounding: no reason to change a state's action. */
    double tie(int state);

    /** What an evaluation needs to shrink the residual by a factor, or to that fraction of what the rule allows. */
    Accuracy accuracy(double reduction, double fraction);

    /** The proven error of the values, or infinity. */
    double bound();
}
