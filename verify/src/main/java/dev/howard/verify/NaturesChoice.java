package dev.howard.verify;

import dev.howard.model.Objective.Nature;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** Backups at the probabilities that nature picks within their intervals, in exact arithmetic. */
final class NaturesChoice {
    private NaturesChoice() {}

    /** An expectation, as a weighted sum and the sum of the weights. */
    record Expectation(BigDecimal sum, BigDecimal total) {
        /** The least double that is not below it. */
        double roundedUp() {
            double near = sum.divide(total, MathContext.DECIMAL128).doubleValue();
            return !Double.isFinite(near)
                            || new BigDecimal(near).multiply(total).compareTo(sum) >= 0
                    ? near
                    : Math.nextUp(near);
        }
    }

    private record Branch(BigDecimal low, BigDecimal room, BigDecimal worth) {}

    /**
     * Of {@code sign * r + g v}, for values that are the caller's times that sign. Each branch gets its low end, and what is left goes
     * to nature's favourites. Ends that miss 1 by rounding are scaled.
     *
     * @param value by node
     */
    static Expectation backup(DecisionProcess process, int pair, int sign, IntFunction<BigDecimal> value) {
        int liking = (process.objective.nature() == Nature.BEST ? 1 : -1) * (process.objective.minimize() ? -1 : 1);
        Comparator<Branch> byWorth = Comparator.comparing(Branch::worth);
        List<Branch> branches = process.mdp.intervals(pair).stream()
                .map(each -> new Branch(
                        new BigDecimal(each.low()),
                        new BigDecimal(each.high()).subtract(new BigDecimal(each.low())),
                        new BigDecimal(process.reach ? 0 : sign * each.reward())
                                .add(value.apply(process.next(pair, each.outcome()))
                                        .multiply(process.objective.exactDiscount()))))
                .sorted(liking == sign ? byWorth.reversed() : byWorth)
                .toList();
        BigDecimal total = branches.stream().map(Branch::low).reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal sum = BigDecimal.ZERO;
        for (Branch branch : branches) {
            BigDecimal more =
                    BigDecimal.ONE.subtract(total).max(BigDecimal.ZERO).min(branch.room);
            total = total.add(more);
            sum = sum.add(branch.low.add(more).multiply(branch.worth));
        }
        return new Expectation(sum, total);
    }
}
