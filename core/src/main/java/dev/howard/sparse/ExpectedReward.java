package dev.howard.sparse;

import static dev.howard.sparse.Choices.ROUNDOFF;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * The expectation {@code c + sum(p r) / sum(p)} of a certain reward and the rewards of some outcomes, with a bound on its
 * error. It is reused from one choice to the next.
 *
 * <p>A fair bet must be worth exactly 0, or playing it for ever would be worth an infinity, and nothing else may be. So
 * where gains and losses nearly cancel, they are added up as the decimals that they print as. A short decimal, such as
 * 0.1, is exact. A long one, such as a third, was rounded, and only the rounding of those may make up for what is left.
 */
public final class ExpectedReward {
    /** The share of its size by which a long decimal may be off: a few operations, or writing it with 15 digits. */
    public static final double OWN_ROUNDING = 16 * ROUNDOFF;

    private static final int LONG_DECIMAL = 14;

    /** Below this share of its terms, a sum of doubles has too few digits left. */
    private static final double NEARLY_CANCELLED = 1e-6;

    /** Below this, products may have underflowed. */
    private static final double LEAST_SAFE_SUM = 1e-290;

    private double[] certainTerm = new double[2];
    private int certainTerms;
    private double certain;
    private double certainGross;

    private double[] probability = new double[16];
    private double[] reward = new double[16];
    private int outcomes;
    private boolean varies;

    private double value;
    private double error;
    private double plain;

    public void clear() {
        certainTerms = outcomes = 0;
        certain = certainGross = 0;
        varies = false;
    }

    /** Adds a reward that is earned whatever the outcome. */
    public void add(double amount) {
        if (amount != 0) {
            certainTerm =
                    certainTerms < certainTerm.length ? certainTerm : Arrays.copyOf(certainTerm, 2 * certainTerms);
            certainTerm[certainTerms++] = amount;
            certain += amount;
            certainGross += Math.abs(amount);
        }
    }

    /** Adds an outcome of positive probability. */
    public void add(double chance, double amount) {
        if (outcomes == reward.length) {
            probability = Arrays.copyOf(probability, outcomes + outcomes / 2);
            reward = Arrays.copyOf(reward, probability.length);
        }
        probability[outcomes] = chance;
        reward[outcomes++] = amount;
        varies |= amount != reward[0];
    }

    /** Whether the outcomes differ in their rewards. */
    public boolean varies() {
        return varies;
    }

    /** What is earned whatever the outcome. */
    public double certain() {
        return certain;
    }

    /** How many terms were added up beyond one for each outcome and one for the choice. */
    public int extraTerms() {
        return Math.max(0, certainTerms - 1);
    }

    /**
     * Works the expectation out.
     *
     * @param total the sum of the probabilities
     * @param count the number of outcomes, some of which may have been added as one
     */
    public double sum(double total, int count) {
        double mean = outcomes == 0 ? 0 : reward[0];
        double gross = Math.abs(mean);
        if (varies) {
            mean = gross = 0;
            for (int k = 0; k < outcomes; k++) {
                mean += probability[k] * reward[k];
                gross += probability[k] * Math.abs(reward[k]);
            }
            mean /= total;
            gross /= total;
        }
        gross += certainGross;
        plain = value = certain + mean;
        error = 0;
        if ((gross > 2 * Math.abs(value) || (varies && gross < LEAST_SAFE_SUM))
                && Double.isFinite(value)
                && outcomes > 0) {
            double noise = (count + extraTerms() + 4) * 2 * ROUNDOFF * gross;
            plain = Math.abs(plain) <= noise && Double.isFinite(noise) ? 0 : plain;
            sumWithCare(total, gross);
        }
        return value;
    }

    /** The error of the last sum beyond a few roundings of it for each term. It is no larger than the sum. */
    public double error() {
        return error;
    }

    /** The last sum in plain doubles, or 0 if their rounding could explain it. Checkpoints know a model by these. */
    public double plain() {
        return plain;
    }

    private void sumWithCare(double total, double gross) {
        CompensatedSum sum = new CompensatedSum();
        double least = gross;
        for (int k = 0; k < certainTerms; k++) {
            sum.add(certainTerm[k]);
            least = Math.min(least, Math.abs(certainTerm[k]));
        }
        double sure = sum.value();
        sum = new CompensatedSum();
        for (int k = 0; k < outcomes; k++) {
            sum.add(probability[k] * reward[k]);
            sum.add(probability[k] * sure);
            least = reward[k] == 0 ? least : Math.min(least, Math.abs(probability[k] * reward[k]));
        }
        double accurate = sum.value() / total;
        if (gross >= LEAST_SAFE_SUM && Math.abs(accurate) > NEARLY_CANCELLED * gross) {
            value = Math.abs(accurate - value) <= 2 * ROUNDOFF * gross ? value : accurate;
            error = 10 * ROUNDOFF * gross;
        } else if (gross >= LEAST_SAFE_SUM && accurate == 0 && least > NEARLY_CANCELLED * gross) {
            // The usual fair bet, of so much either way. None of its terms is small enough to have been lost.
            value = 0;
        } else {
            sumDecimals(total);
        }
    }

    private void sumDecimals(double total) {
        BigDecimal sure = BigDecimal.ZERO;
        double doubt = 0;
        for (int k = 0; k < certainTerms; k++) {
            BigDecimal term = BigDecimal.valueOf(certainTerm[k]);
            sure = sure.add(term);
            doubt += total * rounding(term, certainTerm[k]) * Math.abs(certainTerm[k]);
        }
        BigDecimal net = BigDecimal.ZERO;
        for (int k = 0; k < outcomes; k++) {
            BigDecimal chance = BigDecimal.valueOf(probability[k]);
            BigDecimal amount = BigDecimal.valueOf(reward[k]);
            net = net.add(chance.multiply(amount.add(sure)));
            doubt += probability[k] * rounding(chance, probability[k]) * Math.abs(reward[k] + certain);
            doubt += probability[k] * rounding(amount, reward[k]) * Math.abs(reward[k]);
        }
        double size = Math.abs(net.doubleValue());
        if (net.signum() == 0 || (size <= doubt && doubt > 0)) {
            value = 0;
        } else {
            // What underflows keeps its sign.
            value = net.signum() * Math.max(size / total, Double.MIN_VALUE);
            error = Math.min(Math.abs(value), doubt / total / 4 + (size < LEAST_SAFE_SUM ? 2 * Double.MIN_VALUE : 0));
        }
    }

    /** The share of its size by which a number may differ from what was meant. */
    private static double rounding(BigDecimal decimal, double number) {
        boolean whole = number == Math.rint(number) && Math.abs(number) <= 1 / ROUNDOFF;
        return whole || decimal.precision() < LONG_DECIMAL ? 0 : OWN_ROUNDING;
    }
}
