package dev.howard.iterate;

import dev.howard.operator.Guess;

/** Counts the steps since a distance last reached a new low. */
final class StallDetector {
    private static final int STEPS = 4;

    private double least = Double.POSITIVE_INFINITY;
    private int idle;

    /** Takes in one more step, and tells whether rounding has brought the iteration to a halt. */
    boolean isStalled(StoppingRule goal, Guess guess, double[] change) {
        idle = goal.distance() < least ? 0 : idle + 1;
        least = Math.min(least, goal.distance());
        return goal.isOutOfReach() || (idle > 0 && idle % STEPS == 0 && goal.isNearNoise(guess, change));
    }

    /** The lowest distance so far. */
    double least() {
        return least;
    }

    int idle() {
        return idle;
    }
}
