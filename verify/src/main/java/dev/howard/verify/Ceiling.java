package dev.howard.verify;

import java.math.BigDecimal;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Backups of some values, rounded up. Pairs with the same outcomes share the sum over them. */
final class Ceiling {
    private final DecisionProcess process;
    private final double[] values;
    private final int sign;

    /** By distribution, the complement of the bits of its sum, or 0. */
    private final AtomicLongArray sums;

    /** The values are the caller's times a sign. */
    Ceiling(DecisionProcess process, double[] values, int sign) {
        this.sign = sign;
        this.process = process;
        this.values = values;
        sums = new AtomicLongArray(process.mdp.distributions());
    }

    /** At least {@code reward + g P v}, with the pair's probabilities scaled to sum to 1; infinite after an overflow. */
    double of(int pair, double reward) {
        if (process.robust) {
            boolean finite = IntStream.range(0, process.mdp.outcomes(pair))
                    .allMatch(k -> Double.isFinite(values[process.next(pair, k)]));
            return finite
                    ? NaturesChoice.backup(process, pair, sign, node -> new BigDecimal(values[node]))
                            .roundedUp()
                    : Double.POSITIVE_INFINITY;
        }
        int number = process.mdp.outcomes(pair) == process.mdp.steps(pair) ? process.mdp.distribution(pair) : -1;
        long known = number < 0 ? 0 : sums.getOpaque(number);
        double later = known != 0 ? Double.longBitsToDouble(~known) : later(pair);
        if (known == 0 && number >= 0) {
            sums.setOpaque(number, ~Double.doubleToLongBits(later));
        }
        double sum = later == 0 ? reward : reward + later + 2 * Sum.ROUNDOFF * (Math.abs(reward) + Math.abs(later));
        return Double.isFinite(sum) ? sum : Double.POSITIVE_INFINITY;
    }

    private double later(int pair) {
        int outcomes = process.mdp.outcomes(pair);
        double total = 0;
        double sum = 0;
        double size = 0;
        double any = 0;
        for (int outcome = 0; outcome < outcomes; outcome++) {
            double probability = process.mdp.probability(pair, outcome);
            double value = values[process.next(pair, outcome)];
            total += probability;
            sum += probability * value;
            size += probability * Math.abs(value);
            any += Math.abs(value);
        }
        // The last term is for underflow.
        double error = (2.0 * outcomes + 4) * Sum.ROUNDOFF * Math.max(process.discount, 1e-290) * size / total;
        return any == 0 || process.discount == 0 ? 0 : process.discount * sum / total + error + Double.MIN_NORMAL / 64;
    }
}
