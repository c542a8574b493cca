package dev.howard.analyze;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.SampledRows.Sample;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Payout;
import dev.howard.session.NumberedSolution;
import dev.howard.session.Occupancy;
import dev.howard.session.StartValues;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Solution;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What a model's {@linkplain Mdp#COUNT counts} leave open of a policy's value from the start: an approximate 95% range. It is
 * statistics, and no proof.
 *
 * <p>For each end, every pair gets one more observation, of the worst or the best that the model has: its extreme reward, and a
 * move to its extreme state. To first order, the value then has the variance {@code sum visits^2 Var(r + g v) / observations} over the
 * pairs. Each pair's probabilities are tilted in the direction that moves it by 1.96 standard deviations, and the policy is evaluated there.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 * @param causes the pairs that leave most of it open, the largest first
 */
public record Doubt<S, A>(double lower, double upper, List<Cause<S, A>> causes) {
    private static final double DEVIATIONS = 1.959964;
    private static final int MOST_CAUSES = 5;

    /**
     * A pair that the policy takes.
     *
     * @param count how often it was observed
     * @param share its part of the range, to first order, from 0 to 1
     */
    public record Cause<S, A>(S state, A action, double count, double share) {}

    /** Whether a model has counts. */
    public static boolean isKnown(Mdp<?, ?> mdp) {
        return IndexedMdp.of(mdp).namedRewards.containsKey(Mdp.COUNT);
    }

    /**
     * The range of a solution's policy. It takes four evaluations.
     *
     * @param starts each as likely as the next; if there are none, the model's own or else all states
     * @throws ModelException if the model has no counts, or the objective has a horizon
     * @throws dev.howard.solve.Stopped at the solver's deadline, or an interrupt
     */
    public static <S, A> Doubt<S, A> of(Solution<S, A> solution, List<S> starts) {
        require(isKnown(solution.mdp()), "the model has no counts");
        require(solution.mdp().form() == Form.PLAIN, "howard finds one only where each outcome has just a probability");
        require(solution.objective().horizon().isEmpty(), "howard finds none over a horizon");
        StoredSolution<S, A> stored = NumberedSolution.of(solution).stored();
        int[] numbers = StartValues.numbers(stored.mdp, StartValues.starts(stored.mdp, starts));
        double value = StartValues.mean(solution, numbers).value();
        double[] blame = new double[stored.mdp.choices().pairs()];
        double lower = Math.min(value, end(stored, numbers, -1, blame));
        double upper = Math.max(value, end(stored, numbers, 1, blame));
        double total = Vectors.sum(blame);
        double[] counts = Objects.requireNonNull(stored.mdp.namedRewards.get(Mdp.COUNT));
        List<Cause<S, A>> causes = IntStream.range(0, stored.mdp.states().size())
                .boxed()
                .flatMap(state -> Arrays.stream(stored.mdp.choices().pairsOf(state))
                        .filter(pair -> blame[pair] > 0 && Double.isFinite(total))
                        .mapToObj(pair -> new Cause<>(
                                stored.mdp.states().get(state),
                                stored.mdp.actionOfPair(pair),
                                counts[pair],
                                blame[pair] / total)))
                .sorted(Comparator.comparingDouble(cause -> -cause.share))
                .limit(MOST_CAUSES)
                .toList();
        return new Doubt<>(
                Double.isNaN(lower) ? Double.NEGATIVE_INFINITY : lower,
                Double.isNaN(upper) ? Double.POSITIVE_INFINITY : upper,
                causes);
    }

    /** The lower end for a side of -1, and the upper for 1. Adds each pair's part of the way there to its blame. */
    private static double end(StoredSolution<?, ?> solution, int[] starts, int side, double[] blame) {
        // Where gains differ, they count before any bias.
        boolean byGain = solution.task.isAverage()
                && !solution.task.with(solution.shares.chain()).hasOneGain();
        double[] ranks = byGain ? amounts(solution, solution.answer.value) : worths(solution);
        int extreme = IntStream.range(0, ranks.length)
                .boxed()
                .max(Comparator.comparingDouble(state -> side * ranks[state]))
                .orElseThrow();

        SampledRows rows = new SampledRows(solution, extreme, extremeReward(solution.mdp, side));
        Solution<?, ?> shifted = rows.evaluate();
        double middle = StartValues.mean(shifted, starts).value();
        if (!Double.isFinite(middle)) {
            return middle;
        }
        Occupancy occupancy = new Occupancy(shifted, starts);
        double[] visits = solution.task.isAverage() ? occupancy.longRun() : occupancy.expected();
        double[] later = worths(NumberedSolution.of(shifted).stored());
        List<double[]> slopes = rows.samples.stream()
                .map(sample -> slopes(sample, visits[sample.state()], later, solution))
                .toList();
        double[] variances = Vectors.tabulate(
                slopes.size(),
                k -> mean(rows.samples.get(k), outcome -> slopes.get(k)[outcome] * slopes.get(k)[outcome])
                        / rows.samples.get(k).size());
        double deviation = Math.sqrt(Vectors.sum(variances));
        for (int k = 0; k < variances.length && deviation > 0; k++) {
            Sample sample = rows.samples.get(k);
            double[] slope = slopes.get(k);
            blame[sample.pair()] +=
                    Math.abs(slope[slope.length - 1]) / sample.size() + DEVIATIONS * variances[k] / deviation;
            tilt(sample, Vectors.times(slope, side * DEVIATIONS / deviation / sample.size()));
        }
        return StartValues.mean(rows.evaluate(), starts).value();
    }

    /** By outcome, how fast the start's value grows as probability moves to it from all of the pair's. */
    private static double[] slopes(Sample sample, double visits, double[] later, StoredSolution<?, ?> solution) {
        double[] worth = new double[sample.next().length];
        // What is never visited, or never left, adds nothing to a finite value.
        if (visits > 0 && Double.isFinite(visits) && !solution.task.isOver(sample.state())) {
            double paid = solution.objective.criterion() == Criterion.REACH ? 0 : 1;
            Arrays.setAll(
                    worth, k -> paid * sample.reward()[k] + solution.objective.discount() * later[sample.next()[k]]);
            double mean = mean(sample, k -> worth[k]);
            Arrays.setAll(worth, k -> visits * sample.share() * (worth[k] - mean));
        }
        return worth;
    }

    private static double mean(Sample sample, IntToDoubleFunction amount) {
        return IntStream.range(0, sample.chance().length)
                .mapToDouble(k -> sample.chance()[k] * amount.applyAsDouble(k))
                .sum();
    }

    private static void tilt(Sample sample, double[] exponents) {
        double total = mean(sample, k -> Math.exp(exponents[k]));
        Arrays.setAll(sample.chance(), k -> sample.chance()[k] * Math.exp(exponents[k]) / total);
    }

    /** By state and end state, what it is worth to enter it: its value, or under the average criterion its bias. */
    private static double[] worths(StoredSolution<?, ?> solution) {
        return amounts(solution, solution.task.isAverage() ? solution.biases() : solution.answer.value);
    }

    private static double[] amounts(StoredSolution<?, ?> solution, double[] inSolversUnits) {
        return Vectors.times(inSolversUnits, 1 / solution.factor);
    }

    /** Of any outcome of any pair. */
    static <S, A> double extremeReward(IndexedMdp<S, A> mdp, int side) {
        DoubleStream rewards = mdp.hasPayouts()
                ? mdp.states().stream()
                        .flatMap(state ->
                                mdp.actions(state).stream().flatMap(action -> mdp.payouts(state, action).stream()))
                        .mapToDouble(Payout::reward)
                : Arrays.stream(mdp.choices().reward, 0, mdp.choices().pairs());
        return side * rewards.map(reward -> side * reward).max().orElse(0);
    }
}
