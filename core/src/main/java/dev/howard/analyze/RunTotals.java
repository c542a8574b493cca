package dev.howard.analyze;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The returns of some runs, summed up as soon as they are made, so that little is left to do when the runs are stopped. */
final class RunTotals {
    final double[] sorted;
    final double sum;

    /** The sum of the sizes of what the returns lack. */
    final double errorBound;

    final int unfinished;
    private final double squares;

    /** For one or more returns. */
    RunTotals(DoubleStream returns, double errorBound, int unfinished) {
        this.sorted = returns.toArray();
        this.errorBound = errorBound;
        this.unfinished = unfinished;
        Arrays.sort(sorted);
        sum = Arrays.stream(sorted).sum();
        double mean = sum / sorted.length;
        squares = Arrays.stream(sorted).map(x -> (x - mean) * (x - mean)).sum();
    }

    /** The sum of the squared distances from a number. */
    double squaresAbout(double centre) {
        double distance = sum / sorted.length - centre;
        return squares + sorted.length * distance * distance;
    }

    int countUpTo(double limit) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] <= limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
