package dev.howard.io.checker;

import dev.howard.io.base.Binary;
import java.io.IOException;

/**
 * An array of a UMB file that has real numbers.
 *
 * @param intervals whether each item is two numbers, the low end first
 */
record UmbReals(Binary numbers, boolean intervals) {
    /** The next item, which must be one number. */
    double point() throws IOException {
        return intervals ? new Interval(numbers.nextDouble(), numbers.nextDouble()).point() : numbers.nextDouble();
    }

    /** The same for so many. */
    void points(double[] into, int count) throws IOException {
        if (intervals) {
            for (int k = 0; k < count; k++) {
                into[k] = point();
            }
        } else {
            numbers.doubles(into, count);
        }
    }
}
