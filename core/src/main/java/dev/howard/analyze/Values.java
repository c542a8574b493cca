package dev.howard.analyze;

import dev.howard.model.Objective;

/** Differences of values, which may be infinite. */
final class Values {
    private Values() {}

    /** Equal infinities do not differ. */
    static double minus(double one, double other) {
        return one == other ? 0 : one - other;
    }

    /** By how much one value is better than another. */
    static double advantage(Objective objective, double one, double other) {
        return objective.minimize() ? minus(other, one) : minus(one, other);
    }
}
