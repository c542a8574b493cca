package dev.howard.verify;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The choice in one state at a temperature {@code T}. A policy earns {@code sum p (q - T log p)}, and the best one {@code T log
 * sum exp(q / T)}. Each method takes bounds on the action values, by pair, and rounds up if {@code side} is 1 and down if -1.
 */
record SoftChoice(double temperature, int first, int end) {
    static SoftChoice in(DecisionProcess process, int state) {
        return new SoftChoice(
                process.objective.temperature(), process.mdp.firstPair(state), process.mdp.firstPair(state + 1));
    }

    /** Whether these are probabilities. They are scaled to sum to 1. */
    boolean accepts(double[] shares) {
        return end <= shares.length
                && Arrays.stream(shares, first, end).allMatch(share -> share >= 0)
                && (first == end || Math.abs(Arrays.stream(shares, first, end).sum() - 1) < 1e-6);
    }

    double best(IntToDoubleFunction actionValue, int side) {
        double[] q = IntStream.range(first, end).mapToDouble(actionValue).toArray();
        double most = Arrays.stream(q).max().orElseThrow();
        double sum = 0;
        for (double each : q) {
            sum += Math.exp((each - most) / temperature);
        }
        return rounded(most, temperature * Math.log(sum), temperature * Math.log(q.length), side);
    }

    double earned(double[] shares, IntToDoubleFunction actionValue, int side) {
        int[] taken =
                IntStream.range(first, end).filter(pair -> shares[pair] > 0).toArray();
        double[] q = Arrays.stream(taken).mapToDouble(actionValue).toArray();
        double most = Arrays.stream(q).max().orElseThrow();
        double total = Arrays.stream(shares, first, end).sum();
        double behind = 0;
        double entropy = 0;
        for (int k = 0; k < taken.length; k++) {
            double share = shares[taken[k]] / total;
            behind += share * (most - q[k]);
            entropy -= share * Math.log(share);
        }
        return rounded(most, temperature * entropy - behind, temperature * Math.abs(entropy) + behind, side);
    }

    /** {@code most + rest}, where {@code size} is that of the terms of the rest. It is infinite after an overflow. */
    private double rounded(double most, double rest, double size, int side) {
        double error = Sum.ROUNDOFF * (2 * Math.abs(most) + 4 * (end - first + 4.0) * (temperature + size));
        return Double.isFinite(most + rest + error) ? most + (rest + side * error) : side * Double.POSITIVE_INFINITY;
    }
}
