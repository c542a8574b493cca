package dev.howard.laws;

import dev.howard.model.ModelException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/**
 * The law of a count, cut off at a cap. The whole tail is kept, on the cap itself, so the probabilities sum to 1. That
 * is exact wherever counts beyond the cap act as the cap does, as demand beyond the stock does.
 */
public final class Law {
    private final double[] exactly;
    private final double[] atLeast;
    private final double mean;

    /** Takes one value of a count. */
    @FunctionalInterface
    public interface Visitor {
        /** Takes a count and its probability, which is positive. */
        void accept(int count, double probability);
    }

    private Law(double[] exactly, double[] atLeast, double mean) {
        this.exactly = exactly;
        this.atLeast = atLeast;
        this.mean = mean;
    }

    /** Any law of Commons Statistics on 0, 1, 2 and so on, tabulated up to a cap. */
    public static Law of(DiscreteDistribution law, int cap) {
        if (cap < 0 || law.getSupportLowerBound() < 0) {
            throw new ModelException("a count and its cap must not be negative");
        }
        return new Law(
                IntStream.rangeClosed(0, cap).mapToDouble(law::probability).toArray(),
                IntStream.rangeClosed(0, cap)
                        .mapToDouble(count -> law.survivalProbability(count - 1))
                        .toArray(),
                law.getMean());
    }

    /** Poisson's law, tabulated up to a cap. */
    public static Law poisson(double mean, int cap) {
        return of(mean == 0 ? BinomialDistribution.of(0, 0) : PoissonDistribution.of(mean), cap);
    }

    /** The number of successes in independent trials. */
    public static Law binomial(int trials, double chance) {
        return of(BinomialDistribution.of(trials, chance), trials);
    }

    /** The mean of the count, without any cap. */
    public double mean() {
        return mean;
    }

    /** Visits the values of the count, capped as it was tabulated. */
    public void forEach(Visitor visitor) {
        forEachUpTo(exactly.length - 1, visitor);
    }

    /** Visits the values of {@code min(count, cap)}, for a cap up to the tabulated one. */
    public void forEachUpTo(int cap, Visitor visitor) {
        Objects.checkIndex(cap, exactly.length);
        for (int count = 0; count <= cap; count++) {
            double probability = count < cap ? exactly[count] : atLeast[count];
            if (probability > 0) {
                visitor.accept(count, probability);
            }
        }
    }
}
