package dev.howard.budget;

import static dev.howard.model.ModelException.require;

import dev.howard.certify.Tolerance;
import dev.howard.method.Method;
import dev.howard.method.Status;
import dev.howard.model.Limit;
import dev.howard.model.ModelException;
import dev.howard.run.Run;
import dev.howard.session.NumberedSolution;
import dev.howard.session.Session;
import dev.howard.session.StartValues;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Deadline;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solution.Constraint;
import dev.howard.sparse.Vectors;
import dev.howard.store.StochasticPolicy;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A policy judged against some limits. However it was found, the claims rest on its evaluations and on one {@link Dual}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Budget<S, A> {
    /** Of the tolerance, to which a limit's amount is evaluated. */
    private static final double FINER = 1e-4;

    private final Amounts<S, A> amounts;
    private final double tolerance;
    private final double[] shares;

    /** By limit. */
    private final List<StoredSolution<S, String>> evaluations;

    private Budget(Amounts<S, A> amounts, double tolerance, double[] shares) {
        this.amounts = amounts;
        this.tolerance = tolerance;
        this.shares = shares;
        evaluations = IntStream.range(1, amounts.count())
                .mapToObj(amount -> amounts.evaluate(amount, shares, FINER * tolerance))
                .toList();
    }

    /** Gives the evaluation of a policy its amounts under the session's limits, which it need not keep. */
    public static <S, A> StoredSolution<S, A> measure(Session<S, A> session, StoredSolution<S, A> evaluated) {
        Budget<S, A> budget =
                new Budget<>(new Amounts<>(session), session.settings().tolerance, evaluated.pairShares());
        Status status = budget.evaluations.stream()
                .map(Solution::status)
                .filter(Status::isCutShort)
                .findFirst()
                .orElse(evaluated.status);
        StoredSolution<S, A> measured = new StoredSolution<>(
                session, status, evaluated.rounds, evaluated.shares, evaluated.answer, evaluated.answer.value);
        measured.constraints = budget.constraints(Vectors.filled(budget.evaluations.size(), Double.NaN));
        return measured;
    }

    /**
     * The best policy within the session's limits.
     *
     * @throws ModelException if there is none that depends on the state alone
     */
    public static <S, A> StoredSolution<S, A> solve(Session<S, A> session) {
        Amounts<S, A> amounts = new Amounts<>(session);
        double tolerance = session.settings().tolerance;
        try (Run run = session.settings().run(Method.AUTO, 1)) {
            ColumnGeneration<S, A> search = new ColumnGeneration<>(amounts, tolerance, run);
            return new Budget<>(amounts, tolerance, search.solve()).conclude(session, search, run);
        }
    }

    private StoredSolution<S, A> conclude(Session<S, A> session, ColumnGeneration<S, A> search, Run run) {
        StoredSolution<S, String> earned = amounts.evaluate(0, shares, tolerance / 8);
        Estimate start = optimum(StartValues.mean(earned, amounts.numbers), search.tightest.bound());
        double radius = Math.max(start.upper() - start.value(), start.value() - start.lower());
        double allowed = allowed(Math.max(0, Math.max(start.lower(), -start.upper())), earned);
        boolean proven =
                radius <= allowed && session.task().tolerance(tolerance).excess(earned.answer) <= 1;
        Status status = proven
                ? Status.OPTIMAL
                : run.mustStop()
                        ? run.monitor().shortfall()
                        : amounts.deadline().reason().orElse(Status.PRECISION_LIMIT);
        require(
                status != Status.PRECISION_LIMIT
                        || amounts.objective.leak() > 0
                        || radius <= 1e-3 * (1 + Math.abs(start.value())),
                "within these limits, the best plan chooses once where to stay for ever, which no policy by state alone was found to do."
                        + " Give a discount below 1");

        StochasticPolicy policy = StochasticPolicy.of(shares, session.task().choices());
        StoredSolution<S, A> solution = new StoredSolution<>(
                session, status, run.monitor().rounds(), policy, earned.answer, earned.answer.value);
        solution.constraints = constraints(search.prices);
        solution.optimum = new NumberedSolution.Optimum<>(amounts.starts, start);
        Dual<S, A> dual = search.tightest;
        solution.certificate = Objects.requireNonNull(earned.certificate)
                .withLimits(session.task().given(), out -> write(out, start, proven, dual));
        return solution;
    }

    /** The optimum is no better than the dual bound and, if the policy keeps the limits, no worse than what it earns. */
    private Estimate optimum(Estimate earned, double dual) {
        boolean kept = IntStream.range(1, amounts.count()).allMatch(this::keeps);
        return amounts.signs[0] > 0
                ? new Estimate(
                        earned.value(),
                        kept ? earned.lower() : Double.NEGATIVE_INFINITY,
                        Math.max(earned.upper(), dual))
                : new Estimate(
                        earned.value(),
                        Math.min(earned.lower(), -dual),
                        kept ? earned.upper() : Double.POSITIVE_INFINITY);
    }

    private boolean keeps(int amount) {
        Limit limit = amounts.limit(amount);
        Estimate used = StartValues.mean(evaluations.get(amount - 1), amounts.numbers);
        double excess = limit.isCeiling() ? used.upper() - limit.bound() : limit.bound() - used.lower();
        return excess <= allowed(Math.abs(limit.bound()), evaluations.get(amount - 1));
    }

    /** The promise's allowance for a number of some size, with a little to spare. */
    private double allowed(double size, Solution<?, ?> beside) {
        double largest = Arrays.stream(beside.values())
                .map(Math::abs)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return 0.99 * new Tolerance(tolerance, 1).allowed(size, largest);
    }

    private List<Constraint> constraints(double[] prices) {
        return IntStream.range(0, prices.length)
                .mapToObj(row -> {
                    Estimate used = StartValues.mean(evaluations.get(row), amounts.numbers);
                    return new Constraint(amounts.limits.get(row), used.value(), used.bounds(), prices[row]);
                })
                .toList();
    }

    /** The manual's page on verifying has the format. */
    private void write(DataOutputStream out, Estimate start, boolean proven, Dual<S, A> dual) throws IOException {
        out.writeDouble(tolerance);
        out.writeBoolean(proven);
        out.writeDouble(start.value());
        out.writeDouble(start.lower());
        out.writeDouble(start.upper());
        write(out, Arrays.stream(amounts.numbers).asDoubleStream().toArray());
        write(out, shares);
        write(out, dual.rewards());
        write(out, dual.solution());
        out.writeInt(evaluations.size());
        for (int row = 0; row < evaluations.size(); row++) {
            out.writeUTF(amounts.limits.get(row).toString());
            out.writeDouble(dual.prices()[row]);
            write(out, evaluations.get(row));
        }
    }

    private static void write(DataOutputStream out, double[] numbers) throws IOException {
        out.writeInt(numbers.length);
        for (double number : numbers) {
            out.writeDouble(number);
        }
    }

    private static void write(DataOutputStream out, StoredSolution<?, ?> solution) throws IOException {
        Objects.requireNonNull(solution.certificate).write(out, Deadline.NONE);
    }
}
