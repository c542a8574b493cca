package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.operator.Guess;

/** When the loop may stop, and what follows from that for ties and for evaluation. Each answer is for the last pass. */
interface StoppingRule {
    /** Rounding errors can build up in an iteration, to about this many times those of one backup. */
    double BUILD_UP = 0x1p20;

    /** Takes in a Bellman pass: the policy's action values, and how far they are from the values. */
    void observe(Residual residual, double[] backup, double[] change);

    boolean isMet();

    /** Whether the policy's own residual is within this fraction of what the goal allows, or lost in rounding. */
    boolean isEvaluated(double fraction);

    /** A measure of the way still to go, to compare rounds by. */
    double distance();

    /** Whether rounding alone keeps the goal from being met. */
    boolean isOutOfReach();

    /** Whether rounding might be what keeps the distance from shrinking. */
    boolean isNearNoise(Guess guess, double[] change);

    /** A gain too small to matter, or to tell from rounding: no reason to change a state's action. */
    double tie(int state);

    /** What an evaluation needs to shrink the residual by a factor, or to that fraction of what the goal allows. */
    Accuracy accuracy(double reduction, double fraction, double[] change);

    /** The proven error of the values, or infinity. */
    double bound();
}
