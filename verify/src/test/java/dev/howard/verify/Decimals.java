package dev.howard.verify;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import dev.howard.oracle.Table;
import dev.howard.solve.Solution;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** An oracle's arithmetic, with 60 digits, on a table as it was written. */
final class Decimals {
    static final MathContext DIGITS = new MathContext(60);

    final Table table;
    final List<String> states;
    final BigDecimal discount;

    Decimals(Table table, BigDecimal discount) {
        this.table = table;
        this.discount = discount;
        states = table.states();
    }

    static BigDecimal exp(BigDecimal power) {
        if (power.doubleValue() < -500) {
            return ZERO;
        }
        BigDecimal small = power.divide(BigDecimal.valueOf(1 << 20), DIGITS);
        BigDecimal sum = ONE;
        for (int term = 16; term > 0; term--) {
            sum = ONE.add(sum.multiply(small).divide(BigDecimal.valueOf(term), DIGITS), DIGITS);
        }
        return sum.pow(1 << 20, DIGITS);
    }

    static BigDecimal log(BigDecimal number) {
        if (number.doubleValue() < 1e-100) {
            return log(number.movePointRight(100)).subtract(log(ONE.movePointRight(100)));
        }
        BigDecimal log = BigDecimal.valueOf(Math.log(number.doubleValue()));
        for (int step = 0; step < 2; step++) {
            log = log.add(number.divide(exp(log), DIGITS).subtract(ONE), DIGITS);
        }
        return log;
    }

    /** The expectation over an action's outcomes, whose probabilities are scaled to sum to 1. */
    BigDecimal mean(String state, String action, Function<Table.Line, BigDecimal> amount) {
        BigDecimal sum = ZERO;
        BigDecimal total = ZERO;
        for (Table.Line line : table.outcomes(state, action)) {
            sum = sum.add(line.probability().multiply(amount.apply(line)), DIGITS);
            total = total.add(line.probability());
        }
        return sum.divide(total, DIGITS);
    }

    BigDecimal later(String state, String action, BigDecimal[] values) {
        return discount.multiply(
                mean(state, action, line -> line.terminal() ? ZERO : values[states.indexOf(line.next())]));
    }

    /** The discounted values of a policy, by Gauss-Jordan elimination. */
    BigDecimal[] evaluate(
            Function<String, Map<String, BigDecimal>> policy, BiFunction<String, String, BigDecimal> reward) {
        int size = states.size();
        BigDecimal[][] rows = new BigDecimal[size][size + 1];
        for (int from = 0; from < size; from++) {
            BigDecimal[] row = rows[from];
            String state = states.get(from);
            Arrays.fill(row, ZERO);
            row[from] = ONE;
            policy.apply(state).forEach((action, share) -> {
                row[size] = row[size].add(share.multiply(reward.apply(state, action)), DIGITS);
                for (int to = 0; to < size; to++) {
                    String next = states.get(to);
                    BigDecimal chance = mean(
                            state,
                            action,
                            line -> !line.terminal() && line.next().equals(next) ? ONE : ZERO);
                    row[to] = row[to].subtract(share.multiply(discount).multiply(chance), DIGITS);
                }
            });
        }
        for (int pivot = 0; pivot < size; pivot++) {
            for (int other = 0; other < size; other++) {
                BigDecimal factor = other == pivot ? ZERO : rows[other][pivot].divide(rows[pivot][pivot], DIGITS);
                for (int k = 0; k <= size; k++) {
                    rows[other][k] = rows[other][k].subtract(factor.multiply(rows[pivot][k]), DIGITS);
                }
            }
        }
        return IntStream.range(0, size)
                .mapToObj(k -> rows[k][size].divide(rows[k][k], DIGITS))
                .toArray(BigDecimal[]::new);
    }

    /** A solution's shares in a state, scaled to sum to 1. */
    static Map<String, BigDecimal> shares(Solution<String, String> solution, String state) {
        Map<String, BigDecimal> shares = new HashMap<>();
        solution.shares(state).forEach((action, share) -> shares.put(action, new BigDecimal(share)));
        BigDecimal total = shares.values().stream().reduce(ZERO, BigDecimal::add);
        shares.replaceAll((_, share) -> share.divide(total, DIGITS));
        return shares;
    }

    /** Whether bounds hold a number, but for the oracle's own rounding. */
    static boolean holds(double lower, BigDecimal number, double upper) {
        BigDecimal slack = number.abs().add(ONE).movePointLeft(30);
        return (lower == Double.NEGATIVE_INFINITY || new BigDecimal(lower).compareTo(number.add(slack)) <= 0)
                && (upper == Double.POSITIVE_INFINITY || number.subtract(slack).compareTo(new BigDecimal(upper)) <= 0);
    }
}
