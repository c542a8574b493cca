package dev.howard.store;

import dev.howard.model.Form;
import dev.howard.model.Objective;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.Range;
import dev.howard.sparse.Rows;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;

/**
 * Gives one discount to a model whose outcomes each have their own. What a pair discounts beyond it becomes a chance that the
 * process ends. Action values, and so mixed and soft policies, stay as they are.
 */
final class Discounting {
    /** The share of the least leak that becomes the one discount. The chance of ending then loses two bits at most. */
    private static final double COMMON_SHARE = 0.75;

    /** Where leaks differ by more, the least says little of how long the process runs, and bounds by state are found sooner. */
    private static final double MOST_RATIO = 1000;

    /** No double other than 0 is below {@code exp} of minus this. */
    private static final double MAX_EXPONENT = 745;

    /** Beyond this, 1 minus a weight is not found by subtracting doubles. */
    private static final double NEAR_1 = 0.99;

    /** The one discount: 1 over a horizon, and if some pair has none or next to none. */
    final BigDecimal discount;

    /** Its rewards mean nothing. */
    final Choices process;

    /** What its end states stand for. The last enters no state. */
    final int[] entered;

    /** By pair, the expected weight of its next state. */
    final double[] kept;

    private final Choices choices;
    private final Branches branches;
    private final Rows rows;

    /** The weight after a time {@code t} is {@code exp(-force * t)}. */
    private final double force;

    /** By pair, 1 minus what is {@link #kept}, with all its digits. */
    private final double[] leak;

    Discounting(Choices choices, int[] ends, Branches branches, Objective objective) {
        this.choices = choices;
        this.branches = branches;
        force = objective.force();
        int pairs = choices.pairs();
        kept = new double[pairs];
        leak = new double[pairs];
        entered = ends.length > 0 && ends[ends.length - 1] == Endings.NOWHERE
                ? ends
                : Arrays.copyOf(ends, ends.length + 1);
        if (entered.length > ends.length) {
            entered[ends.length] = Endings.NOWHERE;
        }
        int end = choices.states - ends.length + entered.length - 1;
        int[] start = new int[pairs + 1];
        for (int pair = 0; pair < pairs; pair++) {
            int added = choices.rows.column[choices.end(pair) - 1] == end ? 0 : 1;
            start[pair + 1] = Math.addExact(start[pair], choices.end(pair) - choices.begin(pair) + added);
        }
        rows = new Rows(pairs, start, new int[start[pairs]], new double[start[pairs]]);
        double roundings;
        boolean hasZeros;
        try (WorkerPool pool = WorkerPool.onAllCores()) {
            roundings = Collections.max(pool.map(pairs, rows.entries(), (from, to) -> weigh(from, to, end)));
            Range leaks = Range.of(leak, 0, pairs);
            boolean stiff = leaks.high() > MOST_RATIO * leaks.low() && !objective.isSoft();
            double least = objective.horizon().isPresent() || stiff || pairs == 0 ? 0 : leaks.low();
            BigDecimal common =
                    new BigDecimal(least < 1e-290 ? 0 : COMMON_SHARE * least, new MathContext(2, RoundingMode.FLOOR));
            discount = BigDecimal.ONE.subtract(common);
            double one = discount.doubleValue();
            double commonLeak = common.doubleValue();
            hasZeros = pool.map(pairs, rows.entries(), (from, to) -> share(from, to, one, commonLeak))
                    .contains(true);
        }
        int[] firstPair = Arrays.copyOf(choices.firstPair, end + 2);
        firstPair[end + 1] = pairs;
        double rounding = choices.rounding + roundings * Choices.ROUNDOFF;
        process = new Choices(
                firstPair,
                Vectors.identity(pairs),
                kept,
                /* rewardError= */ null,
                hasZeros ? withoutZeros() : rows,
                rounding);
    }

    /** Writes each outcome's probability times its discount. Returns the most roundings that a number of the result may be off by. */
    private double weigh(int from, int to, int end) {
        double roundings = 0;
        double known = Double.NaN;
        double weight = 1;
        double lost = 0;
        double own = 0;
        for (int pair = from; pair < to; pair++) {
            int first = rows.start[pair];
            System.arraycopy(
                    choices.rows.column,
                    choices.begin(pair),
                    rows.column,
                    first,
                    choices.end(pair) - choices.begin(pair));
            rows.column[rows.start[pair + 1] - 1] = end;
            double total = branches.form() == Form.RATES ? branches.total(pair) : 1;
            double most = 0;
            for (int branch = branches.first()[pair]; branch < branches.first()[pair + 1]; branch++) {
                double detail = branches.form() == Form.RATES ? total : branches.detail()[branch];
                if (detail != known) {
                    known = detail;
                    weight = weight(detail);
                    lost = lost(detail, weight);
                    own = roundings(detail, weight);
                }
                most = Math.max(most, own);
                double chance = branches.weight()[branch] / total;
                double counted = Vectors.product(chance, weight);
                rows.probability[first + branches.place()[branch]] += counted;
                kept[pair] += counted;
                leak[pair] += Vectors.product(chance, lost);
            }
            roundings = Math.max(roundings, most + 4 * (2 * branches.count(pair) + 12));
        }
        return roundings;
    }

    /** The expected weight after an outcome, from its duration, its discount, or its pair's total rate. */
    private double weight(double detail) {
        return switch (branches.form()) {
            case DURATIONS -> detail == 0 ? 1 : Math.exp(-force * detail);
            case RATES -> 1 / (1 + force / detail);
            default -> detail;
        };
    }

    /** 1 minus that. */
    private double lost(double detail, double weight) {
        return switch (branches.form()) {
            case DURATIONS -> weight <= NEAR_1 ? 1 - weight : detail == 0 ? 0 : -Math.expm1(-force * detail);
            case RATES -> 1 / (1 + detail / force);
            default ->
                weight <= NEAR_1
                        ? 1 - weight
                        : BigDecimal.ONE.subtract(BigDecimal.valueOf(weight)).doubleValue();
        };
    }

    /** What the exponential, and subtracting it from 1, add to the error of the two. */
    private double roundings(double detail, double weight) {
        double subtracting = weight <= NEAR_1 ? 4 / (1 - weight) : 0;
        return switch (branches.form()) {
            case DURATIONS -> detail == 0 ? 0 : 6 * Math.min(MAX_EXPONENT, force * detail) + subtracting;
            case RATES -> 0;
            default -> subtracting;
        };
    }

    /** Takes the one discount out of the weights, and returns whether one of them is 0. */
    private boolean share(int from, int to, double one, double commonLeak) {
        for (int pair = from; pair < to; pair++) {
            rows.probability[rows.start[pair + 1] - 1] += leak[pair] - commonLeak;
        }
        int zeros = 0;
        for (int k = rows.start[from], end = rows.start[to]; k < end; k++) {
            rows.probability[k] /= one;
            zeros += rows.probability[k] > 0 ? 0 : 1;
        }
        return zeros > 0;
    }

    /** A discount of 0 leaves no way on, and one of 1 no way to end. */
    private Rows withoutZeros() {
        int size = 0;
        for (int pair = 0, k = 0; pair < rows.count; pair++) {
            for (; k < rows.start[pair + 1]; k++) {
                rows.column[size] = rows.column[k];
                rows.probability[size] = rows.probability[k];
                size += rows.probability[k] > 0 ? 1 : 0;
            }
            rows.start[pair + 1] = size;
        }
        return rows;
    }
}
