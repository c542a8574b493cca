package dev.howard.budget;

import static dev.howard.model.ModelException.require;

import dev.howard.criteria.Task;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Reduction;
import dev.howard.session.Occupancy;
import dev.howard.session.Session;
import dev.howard.session.Settings;
import dev.howard.session.StartValues;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solution;
import dev.howard.sparse.Choices;
import dev.howard.sparse.CompensatedSum;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rewards of a problem with limits. Amount 0 is the objective's, and the others are those of the limits in turn. Each
 * has the sign that makes more of it better.
 */
final class Amounts<S, A> {
    final IndexedMdp<S, A> mdp;
    final Objective objective;
    final Choices choices;
    final List<Limit> limits;
    final List<S> starts;

    /** Those of the starts. */
    final int[] numbers;

    /** By amount, what it is times the caller's numbers. */
    final int[] signs;

    /** By amount, the least that the limit allows. */
    final double[] needs;

    /** By amount and pair. */
    final double[][] byPair;

    private final Task task;

    /** The caller's model, of which {@link #mdp} is the reduction. */
    private final Mdp<S, A> given;

    /** For the solves that the caller does not see. */
    private final Settings<S, A> settings;

    Amounts(Session<S, A> session) {
        given = session.mdp();
        task = session.task();
        mdp = IndexedMdp.of(Reduction.of(given, task.given()).mdp());
        objective = task.objective();
        choices = mdp.choices();
        limits = session.settings().limits;
        starts = StartValues.starts(mdp, session.settings().limitStarts);
        numbers = StartValues.numbers(mdp, starts);
        settings = session.settings().with(next -> {
            next.limits = List.of();
            next.deadline = next.deadline.within(Duration.ofNanos(next.maxNanos));
            next.maxRounds = Long.MAX_VALUE;
            next.watcher = _ -> {};
        });
        signs = new int[limits.size() + 1];
        needs = new double[signs.length];
        byPair = new double[signs.length][];
        for (int amount = 0; amount < signs.length; amount++) {
            signs[amount] = (amount == 0 ? objective.minimize() : limit(amount).isCeiling()) ? -1 : 1;
            needs[amount] = amount == 0 ? 0 : signs[amount] * limit(amount).bound();
            byPair[amount] = Vectors.times(
                    Arrays.copyOf(IndexedMdp.of(model(amount)).choices().reward, choices.pairs()), signs[amount]);
        }
    }

    int count() {
        return signs.length;
    }

    Limit limit(int amount) {
        return limits.get(amount - 1);
    }

    Deadline deadline() {
        return settings.deadline;
    }

    /** The model that earns an amount, in the caller's numbers. */
    Mdp<S, A> model(int amount) {
        return amount == 0
                ? mdp
                : Reduction.of(given.withRewards(limit(amount).name()), task.given())
                        .mdp();
    }

    /**
     * By pair, one amount plus the first few times their prices, rounded up. It has the sign of the objective's own rewards.
     *
     * @param prices of amount 1, and so on
     */
    double[] priced(int goal, double[] prices) {
        double rounding = 4 * (prices.length + 2) * Choices.ROUNDOFF;
        return Vectors.tabulate(choices.pairs(), pair -> {
            double sum = byPair[goal][pair];
            double charged = 0;
            for (int row = 0; row < prices.length; row++) {
                double term = Vectors.product(prices[row], byPair[row + 1][pair]);
                sum += term;
                charged += Math.abs(term);
            }
            return signs[0]
                    * (charged == 0
                            ? sum
                            : sum + rounding * (charged + Math.abs(byPair[goal][pair])) + Double.MIN_NORMAL);
        });
    }

    /** Without limits, and from the solution before if there is one. */
    StoredSolution<S, A> solve(double[] rewards, double tolerance, @Nullable StoredSolution<S, A> before) {
        IndexedMdp<S, A> priced = IndexedMdp.of(mdp.withRewards(rewards));
        return new Session<>(priced, Task.of(priced, objective), settings.with(next -> {
                    next.tolerance = tolerance;
                    if (before != null) {
                        next.startSolution = before;
                        next.startPolicy = null;
                        next.startValues = null;
                    }
                }))
                .solve();
    }

    /** What a policy earns of an amount, with a certificate. That of amount 0 is in the units of the caller's session. */
    StoredSolution<S, String> evaluate(int amount, double[] shares, double tolerance) {
        IndexedMdp<S, String> chain = IndexedMdp.of(model(amount).following(shares));
        Settings<S, String> plain = new Settings<>();
        plain.threads = settings.threads;
        plain.deadline = settings.deadline;
        plain.tolerance = tolerance;
        return new Session<>(
                        chain,
                        amount == 0 ? Task.of(chain, objective, task.factor()) : Task.of(chain, objective),
                        plain)
                .solve();
    }

    /** By pair, the weight that a policy's expectations give its rewards. */
    double[] occupancy(double[] shares) {
        return occupancy(evaluate(0, shares, 0.01), shares);
    }

    /** The same, from a solution with that policy. Where it stays for ever and earns nothing, any tiny weight will do. */
    double[] occupancy(Solution<S, ?> solution, double[] shares) {
        Occupancy visits = new Occupancy(solution, numbers);
        double[] weights = task.isAverage() ? visits.longRun() : visits.expected();
        double[] occupancy = new double[choices.pairs()];
        for (int state = 0; state < mdp.states().size(); state++) {

            double weight = task.isOver(state) ? 0 : weights[state] / meanDuration(state, shares);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1] && weight > 0; pair++) {
                if (shares[pair] > 0) {
                    occupancy[pair] = shares[pair] * (Double.isFinite(weight) ? weight : weightOfIdling(state, pair));
                }
            }
        }
        return occupancy;
    }

    /** A share of time over this is how often the state decides. */
    private double meanDuration(int state, double[] shares) {
        return choices.clock == null
                ? 1
                : Arrays.stream(choices.pairsOf(state))
                        .mapToDouble(pair -> shares[pair] * choices.duration(pair))
                        .sum();
    }

    private double weightOfIdling(int state, int pair) {
        require(
                objective.target().isEmpty() && Arrays.stream(byPair).allMatch(rewards -> rewards[pair] == 0),
                "limits need finite sums, but a policy may stay in state '"
                        + mdp.states().get(state) + "' for ever. Give a discount below 1, or end the process there");
        return 1e-200;
    }

    /** By amount, its expectation under an occupancy. */
    double[] of(double[] occupancy) {
        return Vectors.tabulate(count(), amount -> {
            CompensatedSum sum = new CompensatedSum();
            for (int pair = 0; pair < occupancy.length; pair++) {
                if (occupancy[pair] != 0) {
                    sum.add(occupancy[pair] * choices.duration(pair) * byPair[amount][pair]);
                }
            }
            return sum.value();
        });
    }
}
