package dev.howard.analyze;

import dev.howard.model.ModelException;
import dev.howard.solve.Solution.Bounds;
import java.util.Arrays;

/** What the runs of a {@link Simulation} earned, or cost. Immutable. */
public final class Returns {
    /** The 97.5% point of the normal law. */
    private static final double Z = 1.959963984540054;

    private final double[] sorted;
    private final double mean;
    private final boolean binary;
    private final double truncation;
    private final int unfinished;

    /** {@code truncation} is the mean size of what ending the runs early left out. */
    Returns(double[] returns, boolean binary, double truncation, int unfinished) {
        this.sorted = returns;
        this.binary = binary;
        this.truncation = truncation;
        this.unfinished = unfinished;
        Arrays.sort(sorted);
        mean = Arrays.stream(sorted).average().orElseThrow();
    }

    /** The number of runs. */
    public int runs() {
        return sorted.length;
    }

    /** The runs that were still going at the limit on steps, and count with what they had by then. */
    public int unfinished() {
        return unfinished;
    }

    /** The mean return. */
    public double mean() {
        return mean;
    }

    /** The standard deviation of one run's return: infinite if a return is, or there is only one. */
    public double deviation() {
        double squares = Arrays.stream(sorted).map(x -> (x - mean) * (x - mean)).sum();
        return Double.isFinite(mean) && runs() > 1 ? Math.sqrt(squares / (runs() - 1)) : Double.POSITIVE_INFINITY;
    }

    /**
     * A 95% confidence interval for the expected return: Wilson's for a probability, and otherwise by the normal
     * approximation, which knows nothing of an event too rare to have happened. It is widened by the worth of what
     * the limit on steps left out.
     */
    public Bounds interval() {
        if (!Double.isFinite(mean)) {
            return new Bounds(mean, mean);
        }
        if (binary) {
            double pull = Z * Z / runs();
            double middle = (mean + pull / 2) / (1 + pull);
            double radius = Z * Math.sqrt((mean * (1 - mean) + pull / 4) / runs()) / (1 + pull);
            return new Bounds(
                    mean == 0 ? 0 : middle - radius, mean == 1 ? 1 : Math.min(1, middle + radius + truncation));
        }
        double radius = Z * deviation() / Math.sqrt(runs()) + truncation;
        return new Bounds(mean - radius, mean + radius);
    }

    /** The least return that this share of the runs did not exceed: 0 gives the smallest, 0.5 the median, 1 the largest. */
    public double quantile(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new ModelException("a quantile is from 0 to 1, not " + share);
        }
        return sorted[Math.max(0, (int) Math.ceil(share * runs() - 1e-9) - 1)];
    }
}
