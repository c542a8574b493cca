package dev.howard.criteria;

import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.CompensatedSum;
import dev.howard.sparse.ExpectedReward;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/**
 * Tells whether the best gain of an end component is 0. No bound can show that, yet a fair cycle must be worth 0 as a fair
 * bet is. It is taken to be if the rounding of the cycle's own rewards could make it so: if the gain is at most 0 with each
 * reward rounded down, and at least 0 with each rounded up.
 */
final class Cancellation {
    /** A pair may lie on a fair cycle if it falls short by less than this share of the relative values. */
    static final double MOST_SHORTFALL = 1e-11;

    /** Relative values are taken for exact if they are so with this many bits. */
    private static final int SHORT_BITS = 30;

    private static final int MOST_IDLE_ROUNDS = 4 * ComponentGains.MOST_IDLE_ROUNDS;
    private static final double MOST_NEGLIGIBLE = 8 * ExpectedReward.OWN_ROUNDING;
    private static final MathContext SHORT = new MathContext(10);

    private Cancellation() {}

    /** For a component whose iteration has come as near to its gain as it can. */
    static boolean isFair(Choices part, Guess solved, Run run) {
        double[] advantages = advantages(part, solved.values());
        return Double.isFinite(Vectors.sum(advantages))
                && !run.mustStop()
                && gain(part, advantages, -1, solved, run).high() <= 0
                && gain(part, advantages, 1, solved, run).low() >= 0
                && mayCancel(part, solved.values(), run);
    }

    /** Whether the cycles that are about fair by some relative values have gains and losses, and nothing that tips them. */
    static boolean mayCancel(Choices choices, double[] values, Run run) {
        double[] advantages = advantages(choices, values);
        double near = MOST_SHORTFALL * Vectors.largest(values, choices.states);
        boolean[] best = Flags.where(advantages.length, pair -> advantages[pair] >= -near);
        EndComponents fair = EndComponents.of(new Reachability(choices, run), best);
        Choices cycles = choices.select(fair.inside()).choices();
        Range rewards = Range.of(cycles.reward, 0, cycles.pairs());
        return rewards.low() < 0 && rewards.high() > 0 && !hasExactNegligibleTerm(cycles);
    }

    /**
     * Whether some cycles have a probability or a reward too small to show beside the others, while those are short
     * decimals. They are then exact, so that no rounding makes up for it.
     */
    private static boolean hasExactNegligibleTerm(Choices cycles) {
        boolean negligible = false;
        for (int pair = 0; pair < cycles.pairs(); pair++) {
            for (int k = cycles.begin(pair) - 1; k < cycles.end(pair); k++) {
                boolean isReward = k < cycles.begin(pair);
                double size = isReward ? Math.abs(cycles.reward[pair]) : cycles.rows.probability[k];
                if (size < MOST_NEGLIGIBLE * (isReward ? cycles.largestReward : 1)) {
                    negligible |= size > 0;
                } else if (Math.abs(new BigDecimal(size, SHORT).doubleValue() - size)
                        > ExpectedReward.OWN_ROUNDING * size) {
                    return false;
                }
            }
        }
        return negligible;
    }

    /** Relative values that prove a gain of exactly 0, if they are short enough to be guessed; otherwise NaN. */
    static double[] exactValues(Choices part, Guess solved) {
        double grid = Math.scalb(1.0, Math.getExponent(Vectors.largest(solved.values(), part.states)) - SHORT_BITS);
        double[] values = Vectors.tabulate(
                part.states, state -> grid * Math.rint((solved.values()[state] - solved.values()[0]) / grid));
        double[] advantages = advantages(part, values);
        boolean exact = Arrays.stream(advantages).allMatch(advantage -> advantage <= 0)
                && Arrays.stream(solved.policy()).allMatch(pair -> pair != Choices.NONE && advantages[pair] == 0);
        return exact ? values : Vectors.filled(part.states, Double.NaN);
    }

    /** Advantages in place of rewards leave each gain as it is, and are so small that solving adds no error to speak of. */
    private static Range gain(Choices part, double[] advantages, int direction, Guess solved, Run run) {
        Choices rounded = part.withRewards(pair -> {
            double rounding = ExpectedReward.OWN_ROUNDING * Math.abs(part.reward[pair]) + part.rewardError(pair);
            return advantages[pair] + direction * rounding;
        });
        Guess guess = new Guess(solved.policy().clone(), new double[part.states]);
        return ProvenSolver.gain(rounded, guess, ComponentGains.SIGN, run.auxiliary(), MOST_IDLE_ROUNDS);
    }

    /** By pair, {@code r + P v - v}, summed with twice the digits of a double. */
    private static double[] advantages(Choices part, double[] values) {
        double[] advantages = new double[part.pairs()];
        for (int state = 0; state < part.states; state++) {
            for (int pair = part.firstPair[state]; pair < part.firstPair[state + 1]; pair++) {
                CompensatedSum sum = new CompensatedSum();
                sum.add(part.reward[pair]);
                for (int k = part.begin(pair); k < part.end(pair); k++) {
                    sum.addTimesDifference(part.rows.probability[k], values[part.rows.column[k]], values[state]);
                }
                advantages[pair] = sum.value();
            }
        }
        return advantages;
    }
}
