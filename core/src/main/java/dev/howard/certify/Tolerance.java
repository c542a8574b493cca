package dev.howard.certify;

import java.io.Serializable;

/**
 * The promise: a value is within {@code relative * max(|v|, floor)} of either bound, where the floor is the largest
 * finite {@code |v|}, but at most {@code unit}.
 *
 * @param unit 1 in the units of the rewards, or next to nothing where every value is to have its digits
 */
public record Tolerance(double relative, double unit) implements Serializable {
    /** The error allowed in a value of some size, when the largest has another. */
    public double allowed(double size, double largest) {
        return relative * Math.max(size, Math.min(unit, largest));
    }

    public Tolerance times(double factor) {
        return new Tolerance(relative * factor, unit);
    }

    /** The worst ratio of an answer's error to what is allowed: at most 1 if it keeps the promise. */
    public double excess(BoundedValues answer) {
        double largest = 0;
        for (int state = 0; state < answer.states() && largest < unit; state++) {
            double size = leastSize(answer, state);
            largest = size > largest && size < Double.POSITIVE_INFINITY ? size : largest;
        }
        return excess(answer, largest);
    }

    /** The same for a part of an answer, where some value has at least the size {@code largest}. */
    public double excess(BoundedValues answer, double largest) {
        double excess = 0;
        for (int state = 0; state < answer.states(); state++) {
            double radius = answer.radius(state);
            if (radius != 0) {
                double ratio = radius / allowed(leastSize(answer, state), largest);
                if (!(ratio <= excess)) {
                    excess = Double.isNaN(ratio) ? Double.POSITIVE_INFINITY : ratio;
                }
            }
        }
        return excess;
    }

    private static double leastSize(BoundedValues answer, int state) {
        return answer.lower[state] > 0 ? answer.lower[state] : answer.upper[state] < 0 ? -answer.upper[state] : 0;
    }
}
