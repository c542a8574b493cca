package dev.howard.analyze;

/** Differences of values, which may be infinite. */
final class Values {
    private Values() {}

    /** Equal infinities do not differ. */
    static double minus(double one, double other) {
        return one == other ? 0 : one - other;
    }

    /** Never less than the exact difference. */
    static double minusRoundedUp(double one, double other) {
        double difference = minus(one, other);
        return difference != 0 && Double.isFinite(one) && Double.isFinite(other) ? Math.nextUp(difference) : difference;
    }
}
