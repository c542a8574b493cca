package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.ExactSums;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.iterate.ProvenSolver;
import dev.howard.iterate.WideGain;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The bias of a chain: the expected sum of reward less gain, in the mean over the number of steps. It averages to 0 over each recurrent
 * class.
 *
 * <p>Relative values that prove a gain to within some width are right, against one state of the class, to within that width times the
 * steps to that state. Their mean is their gain as rewards. The other states collect rewards, and errors, on their way to the classes.
 *
 * @param radius by state, a proven bound on the error of its value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Bias(double[] value, double[] radius) {
    private static final Tolerance FINE = new Tolerance(1e-10, 1);
    private static final Tolerance OF_A_SUM = new Tolerance(1e-8, 1);

    /** For errors, which need only a bound. */
    private static final Tolerance ROUGH = new Tolerance(0.1, 1);

    /**
     * It means nothing if the run has to stop.
     *
     * @param bounded false to leave each radius infinite, which on a large chain saves most of the work
     */
    public static Bias of(Choices chain, boolean bounded, Run run) {
        try {
            return new Search(chain, bounded, run).find();
        } catch (Run.Abandoned _) {
            return new Bias(new double[chain.states], Vectors.filled(chain.states, Double.POSITIVE_INFINITY));
        }
    }

    private static final class Search {
        private final Choices chain;
        private final boolean bounded;
        private final Run run;
        private final Reachability paths;
        private final EndComponents classes;

        Search(Choices chain, boolean bounded, Run run) {
            this.bounded = bounded;
            this.chain = chain;
            this.run = run;
            paths = new Reachability(chain, run);
            classes = EndComponents.of(paths);
        }

        Bias find() {
            Range[] gain = new Range[classes.count()];
            Bias recurrent = withinClasses(solveEach(chain, gain), gain);
            if (Flags.count(classes.inside()) == chain.pairs()) {
                return recurrent;
            }
            BoundedValues all = AverageReward.settled(
                    paths, classes, gain, chain.firstPairs(), (bounded ? FINE : OF_A_SUM).times(10), run);
            boolean[] passing = Flags.not(classes.inside());
            BoundedValues sum = total(
                    passing,
                    OF_A_SUM,
                    pair -> chain.reward[pair]
                            - all.value[paths.stateOf(pair)]
                            + chain.rows.expect(chain.row[pair], recurrent.value));
            double[] sizes = Vectors.tabulate(
                    chain.states,
                    state -> recurrent.radius[state] + 4 * chain.rounding * Math.abs(recurrent.value[state]));
            double[] error = most(
                    passing,
                    pair -> chain.rewardError(pair)
                            + all.radius(paths.stateOf(pair))
                            + 4
                                    * chain.rounding
                                    * (Math.abs(chain.reward[pair]) + Math.abs(all.value[paths.stateOf(pair)]))
                            + chain.rows.expect(chain.row[pair], sizes));
            Vectors.add(recurrent.value, sum.value);
            Arrays.setAll(
                    recurrent.radius, state -> 1.01 * (recurrent.radius[state] + sum.radius(state) + error[state]));
            return recurrent;
        }

        private Bias withinClasses(ExactSums potential, Range[] gain) {
            int[] anchor = classes.best(
                    classes.states(), bounded ? WideGain.settled(chain, classes.states()) : new double[chain.states]);
            boolean[] away = Flags.where(
                    chain.pairs(),
                    pair -> classes.inside()[pair] && anchor[classes.of()[paths.stateOf(pair)]] != paths.stateOf(pair));
            double[] drift = most(away, pair -> 2 * gain[classes.of()[paths.stateOf(pair)]].radius());
            Bias bias = new Bias(new double[chain.states], new double[chain.states]);
            double[] worst = new double[classes.count()];
            for (int state = 0; state < chain.states; state++) {
                if (classes.contains(state)) {
                    int number = classes.of()[state];
                    Range relative = Range.union(List.of(
                            against(potential, Side.LOWER, state, anchor[number]),
                            against(potential, Side.UPPER, state, anchor[number])));
                    bias.value[state] = relative.middle();
                    bias.radius[state] = relative.radius() + drift[state];
                    worst[number] = Math.max(worst[number], bias.radius[state]);
                }
            }
            Range[] mean = new Range[classes.count()];
            solveEach(chain.withRewards(pair -> bias.value[paths.stateOf(pair)]), mean);
            for (int state = 0; state < chain.states; state++) {
                if (classes.contains(state)) {
                    int number = classes.of()[state];
                    bias.value[state] -= mean[number].middle();
                    bias.radius[state] = 1.01 * (bias.radius[state] + worst[number] + mean[number].radius())
                            + 4 * Choices.ROUNDOFF * (Math.abs(bias.value[state]) + mean[number].size());
                }
            }
            return bias;
        }

        /** One relative value less another, with the rounding of that. */
        private static Range against(ExactSums potential, Side side, int state, int anchor) {
            double sum = 0;
            double size = 0;
            for (int sign : new int[] {1, -1}) {
                for (double term : potential.at(side, sign > 0 ? state : anchor)) {
                    sum += sign * term;
                    size += Math.abs(term);
                }
            }
            return state == anchor
                    ? Range.ZERO
                    : new Range(sum - 16 * Choices.ROUNDOFF * size, sum + 16 * Choices.ROUNDOFF * size);
        }

        /** Writes the gain of each class, and returns the relative values. Rewards of both signs are lifted, so that no gain is near 0. */
        private ExactSums solveEach(Choices paid, Range[] gain) {
            Arrays.fill(gain, Range.EMPTY);
            for (int pair = 0; pair < paid.pairs(); pair++) {
                int number = classes.of()[paths.stateOf(pair)];
                if (classes.inside()[pair]) {
                    gain[number] = gain[number].union(Range.ZERO.shifted(paid.reward[pair]));
                }
            }
            double[] lift = Vectors.tabulate(
                    gain.length,
                    number -> gain[number].low() < 0 && gain[number].high() > 0 ? 2 * gain[number].size() : 0);
            double[] lifted = Vectors.tabulate(
                    paid.pairs(),
                    pair -> paid.reward[pair] + (classes.inside()[pair] ? lift[classes.of()[paths.stateOf(pair)]] : 0));
            ComponentGains gains = new ComponentGains(
                    paid.withRewards(lifted, Vectors.tabulate(lifted.length, paid::rewardError)),
                    classes,
                    Guess.blank(chain.states));
            for (int number = 0; number < gain.length; number++) {
                Range found = gains.solve(number, bounded ? FINE : OF_A_SUM, run);
                double rounding = 8 * Choices.ROUNDOFF * lift[number];
                gain[number] = new Range(found.low() - lift[number] - rounding, found.high() - lift[number] + rounding);
            }
            return gains.potential();
        }

        /** The expected sum of some amounts, until a state whose pair is not taken. */
        private BoundedValues total(boolean[] taken, Tolerance tolerance, IntToDoubleFunction amount) {
            return ProvenSolver.values(
                    SparseProblem.shortestPath(chain.select(taken).withRewards(amount)),
                    Guess.blank(chain.states),
                    tolerance,
                    run);
        }

        /** An upper bound on that, for errors. Those that are not finite are unbounded everywhere. */
        private double[] most(boolean[] taken, IntToDoubleFunction error) {
            boolean finite = bounded
                    && IntStream.range(0, taken.length)
                            .allMatch(pair -> !taken[pair] || Double.isFinite(error.applyAsDouble(pair)));
            return finite ? total(taken, ROUGH, error).upper : Vectors.filled(chain.states, Double.POSITIVE_INFINITY);
        }
    }
}
