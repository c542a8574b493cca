package dev.howard.verify;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A number for each node, which is the exact sum of some terms, and the comparison of its backup with it. Rounded arithmetic
 * with a bound on its error decides nearly all comparisons, and exact arithmetic the rest.
 */
final class Witness {
    /** How a backup compares with what it must not pass. Barely is by 1e-12 of its terms, which rounding may explain. */
    enum Backup {
        BELOW,
        EQUAL,
        BARELY_ABOVE,
        ABOVE
    }

    /** A difference, a bound on its error, and the size of its terms. */
    record Excess(double near, double error, double size) {}

    final boolean allFinite;
    final boolean allEqual;

    private final DecisionProcess process;
    private final int sign;
    private final int width;
    private final double[] terms;
    private final double leak;
    private final Ceiling ceiling;

    // By node, the sum of its terms, and that of their magnitudes.
    private final double[] rounded;
    private final double[] sizes;

    /** The given terms of each state times a sign, and {@code whereOver} at the nodes at which the process is over. */
    Witness(DecisionProcess process, double[] given, int sign, IntToDoubleFunction whereOver) {
        this.process = process;
        this.sign = sign;
        leak = process.objective.leak();
        width = Math.max(1, given.length / process.states);
        terms = new double[width * process.nodes];
        rounded = new double[process.nodes];
        sizes = new double[process.nodes];
        double[] most = new double[process.nodes];
        for (int node = 0; node < process.nodes; node++) {
            int count = process.over[node] ? 1 : given.length / process.states;
            for (int at = width * node; at < width * node + count; at++) {
                terms[at] = sign * (process.over[node] ? whereOver.applyAsDouble(node) : given[at]);
                rounded[node] += terms[at];
                sizes[node] += Math.abs(terms[at]);
            }
            most[node] = rounded[node] + (width + 1) * Sum.ROUNDOFF * sizes[node];
        }
        allFinite = Arrays.stream(rounded).allMatch(Double::isFinite);
        allEqual = width == 1 && Arrays.stream(terms).allMatch(term -> term == terms[0]);
        ceiling = new Ceiling(process, most, sign);
    }

    /** About the number of a node. It counts as infinite if this is, and as unknown if this is NaN. */
    double about(int node) {
        return rounded[node];
    }

    /** {@code constant + factor * v(node)}. */
    Sum plus(double constant, int factor, int node) {
        double[] all = new double[1 + width];
        all[0] = constant;
        for (int term = 0; term < width; term++) {
            all[1 + term] = factor * terms[width * node + term];
        }
        return new Sum(all);
    }

    /**
     * Compares {@code reward + offset + g P v} with {@code v(state)}, where all are finite and the pair's probabilities are
     * scaled to sum to 1. A close call is summed over differences, so that large values add no error where they are equal.
     */
    Backup compare(int state, int pair, double reward, Sum offset) {
        if (process.robust) {
            NaturesChoice.Expectation backup = NaturesChoice.backup(
                    process, pair, sign, node -> plus(0, 1, node).exact());
            int order = backup.sum()
                    .compareTo(
                            plus(0, 1, state).exact().subtract(offset.exact()).multiply(backup.total()));
            return order < 0 ? Backup.BELOW : order == 0 ? Backup.EQUAL : Backup.ABOVE;
        }
        double doubt = (width + 4) * Sum.ROUNDOFF * (sizes[state] + Math.abs(offset.near)) + 2 * offset.error;
        if (ceiling.of(pair, reward) < rounded[state] - offset.near - doubt) {
            return Backup.BELOW;
        }
        Excess excess = excess(state, pair, reward, offset);
        if (excess.error == 0) {
            return Backup.EQUAL;
        }
        int order = Math.abs(excess.near) > excess.error
                ? (int) Math.signum(excess.near)
                : exactSign(state, pair, reward, offset);
        Backup above = excess.near < 1e-12 * excess.size ? Backup.BARELY_ABOVE : Backup.ABOVE;
        return order < 0 ? Backup.BELOW : order == 0 ? Backup.EQUAL : above;
    }

    /** By how much that backup exceeds {@code v(state)}. */
    Excess excess(int state, int pair, double reward, Sum offset) {
        int outcomes = process.mdp.outcomes(pair);
        double total = 0;
        double rise = 0;
        double size = 0;
        double spread = 0;
        for (int outcome = 0; outcome < outcomes; outcome++) {
            int next = process.next(pair, outcome);
            double difference = 0;
            double distance = 0;
            for (int term = 0; term < width; term++) {
                double step = terms[width * next + term] - terms[width * state + term];
                difference += step;
                distance += Math.abs(step);
            }
            double probability = process.mdp.probability(pair, outcome);
            total += probability;
            rise += probability * difference;
            size += probability * distance;
            spread += distance;
        }
        double magnitude = leak > 0 ? sizes[state] : 0;
        if (spread == 0 && reward == 0 && magnitude == 0 && offset.signum() == 0) {
            return new Excess(0, 0, 0);
        }
        double excess = total * (reward + offset.near - leak * rounded[state]) + process.discount * rise;
        size += total * (Math.abs(reward) + Math.abs(offset.near) + leak * magnitude);
        double error = (2.0 * outcomes + width + 10) * Sum.ROUNDOFF * size + total * offset.error + Double.MIN_NORMAL;
        return new Excess(excess / total, error / total, size / total);
    }

    private int exactSign(int state, int pair, double reward, Sum offset) {
        BigDecimal step = plus(reward, -1, state).exact().add(offset.exact());
        BigDecimal excess = BigDecimal.ZERO;
        for (int outcome = 0; outcome < process.mdp.outcomes(pair); outcome++) {
            BigDecimal later = plus(0, 1, process.next(pair, outcome)).exact();
            BigDecimal backup = step.add(later.multiply(process.objective.exactDiscount()));
            excess = excess.add(backup.multiply(new BigDecimal(process.mdp.probability(pair, outcome))));
        }
        return excess.signum();
    }
}
