package dev.howard.budget;

import dev.howard.model.Limit;
import dev.howard.model.ModelException;
import dev.howard.run.Run;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Vectors;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the best mixture of policies within some limits (Dantzig and Wolfe, 1960). The {@link Master} mixes the policies so
 * far, and its prices give the next. The limits are taken in turn: each one's amount is raised, within those before, until it is kept.
 */
final class ColumnGeneration<S, A> {
    /** Of the tolerance, the gap between a mixture and its bound at which the search ends. */
    private static final double GAP = 0.02;

    /** Of the tolerance, how far inside a limit a mixture aims, so that an evaluation can prove that it is kept. */
    private static final double MARGIN = 1e-3;

    /** Relative to their size, amounts are known about so well. */
    private static final double NOISE = 1e-13;

    private final Amounts<S, A> amounts;
    private final double tolerance;
    private final Run run;
    private final List<PurePolicy> columns = new ArrayList<>();

    /** Those of the limits, unless one is missed by no more than rounding. */
    private final double[] needs;

    /** The last solve at some prices, and the one with the lowest bound on the objective. */
    private Dual<S, A> last;

    Dual<S, A> tightest;

    /** By limit, from the last mixture. NaN until all limits are kept. */
    double[] prices;

    ColumnGeneration(Amounts<S, A> amounts, double tolerance, Run run) {
        this.amounts = amounts;
        this.tolerance = tolerance;
        this.run = run;
        needs = amounts.needs.clone();
        prices = Vectors.filled(needs.length - 1, Double.NaN);
        last = tightest = Dual.of(amounts, 0, new double[prices.length], GAP * tolerance / 4, null);
    }

    /**
     * The probability of each pair. If the run is stopped, it is that of the best policy so far, which may break a limit.
     *
     * @throws ModelException if no policy keeps the limits
     */
    double[] solve() {
        try {
            columns.add(last.column(amounts));
            for (int amount = 1; amount < needs.length && !run.mustStop(); amount++) {
                keep(amount);
            }
            if (master(0, needs).feasible) {
                raise(0);
                prices = master(0, needs).prices;
            }
            return Blend.of(insideLimits(), amounts, GAP * allowed(0));
        } catch (Stopped _) {
            return columns.stream()
                    .filter(column -> IntStream.range(1, needs.length)
                            .allMatch(amount -> column.amounts()[amount] >= needs[amount]))
                    .max(Comparator.comparingDouble(column -> column.amounts()[0]))
                    .map(column -> PurePolicy.shares(column.policy(), amounts))
                    .orElseGet(last.solution()::pairShares);
        }
    }

    private void keep(int amount) {
        double bound = raise(amount);
        double reached = Blend.mean(parts(master(amount, needs)), amount);
        if (reached < needs[amount] + NOISE * size(amount) && !run.mustStop()) {
            if (bound < needs[amount] - NOISE * size(amount)) {
                Limit limit = amounts.limit(amount);
                String best = new BigDecimal(
                                amounts.signs[amount] * reached,
                                new MathContext(9, limit.isCeiling() ? RoundingMode.CEILING : RoundingMode.FLOOR))
                        .stripTrailingZeros()
                        .toPlainString();
                throw new ModelException("no policy keeps " + limit
                        + (amount == 1 ? "" : " together with " + amounts.limits.subList(0, amount - 1)) + ": the "
                        + (limit.isCeiling() ? "least " : "most ") + limit.name() + " that can be reached is " + best
                        + ". Loosen a limit");
            }
            boolean exact =
                    reached >= needs[amount] && master(amount + 1 < needs.length ? amount + 1 : 0, needs).feasible;
            needs[amount] = exact ? needs[amount] : Math.min(needs[amount], reached - NOISE * size(amount));
        }
    }

    /** Raises an amount as far as it goes or, if it has a limit, until that is kept. Returns a bound on how far it goes. */
    private double raise(int goal) {
        double bound = goal == 0 ? tightest.bound() : Double.POSITIVE_INFINITY;
        boolean fine = false;
        while (true) {
            Master master = master(goal, needs);
            List<Blend.Part> mixture = parts(master);
            double reached = Blend.mean(mixture, goal);
            double enough = GAP * allowed(goal);
            if (goal == 0) {
                int changed = columns.size() < 2
                        ? 0
                        : Vectors.differences(
                                columns.getLast().policy(),
                                columns.get(columns.size() - 2).policy());
                run.report(changed, 0, Math.max(0, bound - reached), Math.max(0, bound - reached));
            }
            boolean kept = goal > 0 && reached >= needs[goal] + 2 * margin(goal);
            boolean open = goal > 0 && reached < needs[goal] && bound >= needs[goal];
            // To make the policies alike costs less here than in the blend, unless that has its short cut for one
            // limit.
            boolean unlike =
                    goal == 0 && needs.length > 2 && bound - reached <= enough && differences(mixture) > needs.length;
            if (kept || (bound - reached <= enough && !open && !unlike) || run.mustStop()) {
                return bound;
            }
            double error = unlike
                    ? enough / 1000
                    : fine ? (open ? 0 : enough / 4) : Math.max(enough / 4, (bound - reached) / 100);
            double relative = error
                    / Math.max(
                            Double.MIN_NORMAL,
                            Arrays.stream(last.solution().values())
                                    .map(Math::abs)
                                    .filter(Double::isFinite)
                                    .max()
                                    .orElse(0));
            last = Dual.of(amounts, goal, master.prices, Math.clamp(relative, NOISE, 1e-3), last);
            tightest = goal == 0 && last.bound() < tightest.bound() ? last : tightest;
            bound = Math.min(bound, last.bound());
            PurePolicy next = last.column(amounts);
            if (improves(next, master, mixture, goal)) {
                columns.add(next);
                fine = false;
            } else if (fine) {
                return bound;
            } else {
                fine = true;
            }
        }
    }

    private static int differences(List<Blend.Part> mixture) {
        int[] first = mixture.getFirst().column().policy();
        return mixture.stream()
                .mapToInt(part -> Vectors.differences(first, part.column().policy()))
                .sum();
    }

    private boolean improves(PurePolicy column, Master master, List<Blend.Part> mixture, int goal) {
        double lead = column.amounts()[goal] - Blend.mean(mixture, goal);
        double noise = size(goal);
        for (int row = 0; row < master.prices.length; row++) {
            lead += master.prices[row] * (column.amounts()[row + 1] - Blend.mean(mixture, row + 1));
            noise += master.prices[row] * size(row + 1);
        }
        return lead > NOISE * noise;
    }

    /** The best mixture with a margin, where that costs little and makes no policy mix that otherwise would not. */
    private List<Blend.Part> insideLimits() {
        Master exact = master(0, needs);
        double[] tighter = Vectors.tabulate(
                needs.length,
                amount -> amount == 0
                        ? 0
                        : needs[amount]
                                + Math.min(
                                        margin(amount),
                                        allowed(0)
                                                / (8 * needs.length * exact.prices[amount - 1] + Double.MIN_NORMAL)));
        Master inside = master(0, tighter);
        List<Blend.Part> parts = parts(exact).stream()
                .filter(part -> part.weight() > 1e3 * NOISE)
                .toList();
        return inside.feasible
                        && parts(inside).size() <= parts.size()
                        && Blend.mean(parts(inside), 0) >= Blend.mean(parts(exact), 0) - allowed(0) / 4
                ? parts(inside)
                : parts;
    }

    /** For the objective within all limits, or for a limit's amount within those before it. */
    private Master master(int goal, double[] least) {
        double[][] room = new double[goal == 0 ? least.length - 1 : goal - 1][];
        Arrays.setAll(
                room,
                row -> columns.stream()
                        .mapToDouble(column -> column.amounts()[row + 1] - least[row + 1])
                        .toArray());
        return new Master(
                columns.stream().mapToDouble(column -> column.amounts()[goal]).toArray(), room);
    }

    private List<Blend.Part> parts(Master master) {
        return IntStream.range(0, columns.size())
                .filter(k -> master.weights[k] > 0)
                .mapToObj(k -> new Blend.Part(columns.get(k), master.weights[k]))
                .toList();
    }

    /** The largest magnitude that a policy has had of an amount. */
    private double size(int amount) {
        return columns.stream()
                .mapToDouble(column -> Math.abs(column.amounts()[amount]))
                .max()
                .orElse(0);
    }

    private double margin(int amount) {
        return MARGIN * tolerance * Math.max(Math.abs(needs[amount]), Math.min(1, size(amount)));
    }

    private double allowed(int goal) {
        return tolerance
                * Math.max(Math.abs(Blend.mean(parts(master(goal, needs)), goal)), 1e-3 * Math.min(1, size(goal)));
    }
}
