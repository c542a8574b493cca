package dev.howard.analyze;

import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Solution;
import dev.howard.solve.Solution.Bounds;
import java.util.Arrays;
import java.util.List;

/** What the runs of a {@link Simulation} earned, or cost. A figure that is not known is NaN. Immutable. */
public final class Returns {
    /** The 97.5% point of the normal law. */
    private static final double Z = 1.959963984540054;

    private static final int MOST_RUNS_FOR_STUDENT = 500;

    private final List<Batch> batches;
    private final Status status;
    private final int runs;
    private final double mean;

    /** Whether a run returns 1 or 0. */
    private final boolean isChance;

    /** Whether it returns the expected rewards of its actions, which have the right mean and another spread. */
    private final boolean isExpectation;

    Returns(List<Batch> batches, Solution<?, ?> solution, Status status) {
        this.batches = batches;
        this.status = status;
        isChance = solution.objective().criterion() == Criterion.REACH;
        isExpectation = !isChance && !solution.mdp().keepsPayouts();
        runs = batches.stream().mapToInt(batch -> batch.sorted.length).sum();
        mean = batches.stream().mapToDouble(batch -> batch.sum).sum() / runs;
    }

    /** That of the policy's solution, unless the runs were stopped. */
    public Status status() {
        return status;
    }

    /** The number of runs: fewer than were asked for, and maybe none, if they were stopped. */
    public int runs() {
        return runs;
    }

    /** The runs that were still going at the limit on steps, and count with what they had by then. */
    public int unfinished() {
        return batches.stream().mapToInt(batch -> batch.unfinished).sum();
    }

    /** The mean return. */
    public double mean() {
        return mean;
    }

    /**
     * Whether the deviation and the quantiles are known. They need a run, and a model that {@linkplain
     * dev.howard.model.Mdp#keepsPayouts keeps} the reward of each outcome.
     */
    public boolean knowsSpread() {
        return runs > 0 && !isExpectation;
    }

    /** The standard deviation of one run's return: infinite if a return is, or there is only one. */
    public double deviation() {
        return knowsSpread() ? sampleDeviation() : Double.NaN;
    }

    /**
     * A 95% confidence interval for the expected return: Wilson's for a probability, and otherwise by the normal
     * approximation, or for few runs Student's, which knows nothing of an event too rare to have happened. It is widened by rounding, and by the worth
     * of what the limit on steps left out. It holds whether or not the spread is known.
     */
    public Bounds interval() {
        if (Double.isNaN(mean)) {
            return new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        if (Double.isInfinite(mean)) {
            return new Bounds(mean, mean);
        }
        double errorBound =
                batches.stream().mapToDouble(batch -> batch.errorBound).sum() / runs;
        if (isChance) {
            double pull = Z * Z / runs;
            double middle = (mean + pull / 2) / (1 + pull);
            double radius = Z * Math.sqrt((mean * (1 - mean) + pull / 4) / runs) / (1 + pull);
            return new Bounds(
                    mean == 0 ? 0 : middle - radius, mean == 1 ? 1 : Math.min(1, middle + radius + errorBound));
        }
        double radius = student() * sampleDeviation() / Math.sqrt(runs) + errorBound;
        return new Bounds(mean - radius, mean + radius);
    }

    /** The least return that this share of the runs did not exceed: 0 gives the smallest, 0.5 the median, 1 the largest. */
    public double quantile(double share) {
        ModelException.require(share >= 0 && share <= 1, "a quantile is from 0 to 1, not " + share);
        if (!knowsSpread()) {
            return Double.NaN;
        }
        int rank = Math.max(1, (int) Math.ceil(share * runs - 1e-9));
        // Bisects the doubles in their order, which costs far less than merging the batches would.
        long low = ordered(Double.doubleToLongBits(Double.NEGATIVE_INFINITY));
        long high = ordered(Double.doubleToLongBits(Double.POSITIVE_INFINITY));
        while (low < high) {
            long middle = (low >> 1) + (high >> 1) + (low & high & 1);
            double limit = Double.longBitsToDouble(ordered(middle));
            if (batches.stream().mapToInt(batch -> batch.countUpTo(limit)).sum() >= rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return Double.longBitsToDouble(ordered(low)) + 0.0;
    }

    /** The 97.5% point of Student's law, by the first terms of its expansion about the normal one. */
    private double student() {
        double freedom = Math.max(1, runs - 1);
        double square = Z * Z;
        return runs > MOST_RUNS_FOR_STUDENT
                ? Z
                : Z * (1 + (square + 1) / (4 * freedom) + ((5 * square + 16) * square + 3) / (96 * freedom * freedom));
    }

    /** Turns the bits of doubles into longs of the same order, and back. */
    private static long ordered(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private double sampleDeviation() {
        double squares =
                batches.stream().mapToDouble(batch -> batch.squaresAbout(mean)).sum();
        return Double.isFinite(mean) && runs > 1 ? Math.sqrt(squares / (runs - 1)) : Double.POSITIVE_INFINITY;
    }

    /** The returns of some runs, summed up as soon as they are made, so that little is left to do when the runs are stopped. */
    static final class Batch {
        final double[] sorted;
        final double sum;

        /** The sum of the sizes of what the returns lack. */
        final double errorBound;

        final int unfinished;
        final long steps;
        private final double squares;

        /** For one or more returns. */
        Batch(List<Rollout.Result> results) {
            sorted = results.stream().mapToDouble(Rollout.Result::value).toArray();
            errorBound =
                    results.stream().mapToDouble(Rollout.Result::errorBound).sum();
            unfinished =
                    (int) results.stream().filter(Rollout.Result::unfinished).count();
            steps = results.stream().mapToLong(Rollout.Result::steps).sum();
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
}
