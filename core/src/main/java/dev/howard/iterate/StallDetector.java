package dev.howard.iterate;

/** Counts the steps since a distance last reached a new low. */
public final class StallDetector {
    /** Whether rounding is in the way is asked after each so many idle steps. */
    private static final int STEPS_BETWEEN_CHECKS = 4;

    private final double progress;
    private double least = Double.POSITIVE_INFINITY;
    private int idle;

    /** Any new low counts. */
    public StallDetector() {
        this(1);
    }

    /** A new low counts if it is below this share of the last. */
    public StallDetector(double progress) {
        this.progress = progress;
    }

    public void observe(double distance) {
        idle = distance < progress * least ? 0 : idle + 1;
        least = idle == 0 ? distance : least;
    }

    /** Whether rounding has brought an iteration to a halt, if the distances were those of this rule. */
    public boolean isStalled(StoppingRule rule) {
        return rule.isOutOfReach() || (idle > 0 && idle % STEPS_BETWEEN_CHECKS == 0 && rule.isNearNoise());
    }

    /** The steps since the last low. */
    public int idle() {
        return idle;
    }

    /** The last low. */
    double least() {
        return least;
    }

    /** An allowance that is halved for each idle step after the second. */
    public double tightened(double allowance) {
        return Math.scalb(allowance, -Math.max(0, idle - 2));
    }
}
