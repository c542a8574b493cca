package dev.howard.sparse;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A decision process in numbers. Each state owns a run of state-action pairs, and each pair has an expected reward and
 * a row, which it may share with other pairs. A state without pairs is terminal, and worth 0. Entering one is the only
 * way in which a process ends.
 *
 * <p>The numbers stand for exact ones, such as the decimals of a file, and say how far from those they may be. The
 * arrays are open for the sake of hot loops, and nobody writes to them.
 */
public final class Choices implements Serializable {
    private static final long serialVersionUID = 1L;

    /** In a policy, the pair of a state that has none. */
    public static final int NONE = -1;

    /** The relative error of one rounding. */
    public static final double ROUNDOFF = 0x1p-53;

    public final int states;

    /** State {@code s} owns the pairs from {@code firstPair[s]} up to {@code firstPair[s + 1]}. */
    public final int[] firstPair;

    /** By pair, the number of its row. */
    public final int[] row;

    /** By pair, the expected reward: finite. */
    public final double[] reward;

    public final Rows rows;

    /**
     * Bounds the relative error of each probability and reward, and is at least {@link #ROUNDOFF} times
     * twice the longest row plus 8: so half of it bounds the rounding of a sum over any one row.
     */
    public final double rounding;

    /** The largest magnitude of a reward. */
    public final double largestReward;

    public final double largestRewardError;

    /** The number of states that are not terminal. */
    public final int deciding;

    /** Whether some state is terminal. */
    public final boolean mayEnd;

    /** Whether some state has more than one pair. */
    public final boolean hasChoice;

    /** Null unless this is a timed process that was uniformised, or one with other rewards. */
    public final @Nullable Clock clock;

    final double @Nullable [] rewardError;

    private transient @Nullable StructureCache cache;

    /**
     * How the steps of a uniformised process stand to those of a timed one.
     *
     * @param duration by pair, the expected time of a timed step
     * @param tick the time of a uniformised one
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Clock(double[] duration, double tick) implements Serializable {
        /** The chance that the slowest pair makes its step at a tick. */
        public double leastPace() {
            return tick / Math.max(tick, Vectors.largest(duration, duration.length));
        }
    }

    /** {@code rewardError} is by pair, and null stands for zeros. */
    public Choices(
            int[] firstPair, int[] row, double[] reward, double @Nullable [] rewardError, Rows rows, double rounding) {
        this(firstPair, row, reward, rewardError, rows, rounding, /* clock= */ null);
    }

    private Choices(
            int[] firstPair,
            int[] row,
            double[] reward,
            double @Nullable [] rewardError,
            Rows rows,
            double rounding,
            @Nullable Clock clock) {
        this.clock = clock;
        this.states = firstPair.length - 1;
        this.firstPair = firstPair;
        this.row = row;
        this.reward = reward;
        this.rewardError = rewardError;
        this.rows = rows;
        this.rounding = rounding;
        this.largestReward = Vectors.largest(reward, pairs());
        this.largestRewardError = rewardError == null ? 0 : Vectors.largest(rewardError, pairs());
        this.deciding = deciding(firstPair);
        this.mayEnd = deciding < states;
        this.hasChoice = pairs() > deciding;
    }

    private static int deciding(int[] firstPair) {
        int deciding = 0;
        for (int state = 1; state < firstPair.length; state++) {
            deciding += (firstPair[state - 1] - firstPair[state]) >>> 31;
        }
        return deciding;
    }

    /** What is known of the transitions, here and in every process that {@link #withRewards} has linked to this. */
    public synchronized StructureCache cache() {
        if (cache == null) {
            cache = new StructureCache();
        }
        return cache;
    }

    public int pairs() {
        return firstPair[states];
    }

    /** Whether there are markedly fewer rows than pairs. */
    public boolean sharesRows() {
        return rows.count < 0.8 * pairs();
    }

    /** The number of a state's pairs. */
    public int actions(int state) {
        return firstPair[state + 1] - firstPair[state];
    }

    public boolean isTerminal(int state) {
        return firstPair[state] == firstPair[state + 1];
    }

    /** The policy that takes each state's first pair. */
    public int[] firstPairs() {
        return Vectors.tabulateInts(states, state -> isTerminal(state) ? NONE : firstPair[state]);
    }

    public int[] pairsOf(int state) {
        return IntStream.range(firstPair[state], firstPair[state + 1]).toArray();
    }

    /** The pairs of the states in a set. */
    public boolean[] pairsOf(boolean[] set) {
        boolean[] pairs = new boolean[pairs()];
        for (int state = 0; state < states; state++) {
            for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
                pairs[pair] = set[state];
            }
        }
        return pairs;
    }

    /** The first entry of a pair's row. */
    public int begin(int pair) {
        return rows.start[row[pair]];
    }

    /** The entry after the last of a pair's row. */
    public int end(int pair) {
        return rows.start[row[pair] + 1];
    }

    /** The transitions of all pairs, counting a shared row each time. An estimate, for sizing work. */
    public long transitions() {
        return (long) ((double) rows.entries() / Math.max(1, rows.count) * pairs());
    }

    /** The absolute error of a reward beyond {@link #rounding}: what is lost where gains and losses nearly cancel. */
    public double rewardError(int pair) {
        return rewardError == null ? 0 : rewardError[pair];
    }

    /** Whether a pair's reward is exactly 0. */
    public boolean isUnpaid(int pair) {
        return reward[pair] == 0 && rewardError(pair) == 0;
    }

    /** The process in which each state has only the pair that a policy gives it, if it gives one. */
    public Choices following(int[] policy) {
        boolean[] chosen = new boolean[pairs()];
        for (int pair : policy) {
            if (pair != NONE) {
                chosen[pair] = true;
            }
        }
        return select(chosen).choices();
    }

    /** The process with only some of the pairs. It shares the rows. */
    public Selection select(boolean[] chosen) {
        int[] first = new int[states + 1];
        int[] origin = new int[pairs()];
        int count = 0;
        for (int state = 0; state < states; state++) {
            for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
                if (chosen[pair]) {
                    origin[count++] = pair;
                }
            }
            first[state + 1] = count;
        }
        int[] kept = Arrays.copyOf(origin, count);

        double[] errors = rewardError == null ? null : Vectors.gather(rewardError, kept);
        Choices some = new Choices(
                first,
                Vectors.gather(row, kept),
                Vectors.gather(reward, kept),
                errors,
                rows,
                rounding,
                clock == null ? null : new Clock(Vectors.gather(clock.duration, kept), clock.tick));
        return new Selection(some, kept);
    }

    /** Some pairs of a process, as a process of their own, and the numbers that they had. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Selection(Choices choices, int[] origin) {

        /** The number that a pair has in the whole process. */
        public int origin(int pair) {
            return pair == NONE ? NONE : origin[pair];
        }

        /** A policy of the whole process, in these pairs. A state whose pair is not among them has none. */
        public int[] within(int[] policy) {
            return Arrays.stream(policy)
                    .map(pair -> Math.max(NONE, Arrays.binarySearch(origin, pair)))
                    .toArray();
        }

        /** Its process, with exact rewards from a function of the pair in the whole. */
        public Choices withRewards(IntToDoubleFunction rewardOfOrigin) {
            return choices.withRewards(pair -> rewardOfOrigin.applyAsDouble(origin[pair]));
        }
    }

    /** The same pairs, assigned to states anew, with rows that have the new numbers of the states. */
    public Choices withStates(int[] first, Rows renumbered) {
        return new Choices(first, row, reward, rewardError, renumbered, rounding);
    }

    /** The same transitions with other rewards. */
    public Choices withRewards(double[] rewards, double @Nullable [] errors) {
        Choices other = new Choices(firstPair, row, rewards, errors, rows, rounding, clock);
        other.cache = cache();
        return other;
    }

    /** The same, with the rewards of a process that has these pairs. */
    public Choices withRewardsOf(Choices other) {
        return withRewards(other.reward, other.rewardError);
    }

    /** The same, with each of those times a positive factor. */
    public Choices withRewardsOf(Choices other, double[] factor) {
        double[] rewards = new double[factor.length];
        double[] errors = other.rewardError == null ? null : new double[factor.length];
        for (int pair = 0; pair < factor.length; pair++) {
            rewards[pair] = Vectors.product(other.reward[pair], factor[pair]);
            if (errors != null) {
                errors[pair] = 1.01 * Vectors.product(other.rewardError(pair), factor[pair]);
            }
        }
        return withRewards(rewards, errors);
    }

    /** The same process, as the uniformised form of a timed one. */
    public Choices on(Clock itsClock) {
        return new Choices(firstPair, row, reward, rewardError, rows, rounding, itsClock);
    }

    /** How long the timed step is that a pair stands for: 1 without a {@link #clock}. */
    public double duration(int pair) {
        return clock == null ? 1 : clock.duration()[pair];
    }

    /** The same, with exact rewards from a function of the pair. */
    public Choices withRewards(IntToDoubleFunction rewardOfPair) {
        return withRewards(Vectors.tabulate(pairs(), rewardOfPair), null);
    }

    /** The same process with an amount added to each reward, to the nearest double. */
    public Choices plus(double bonus) {
        double[] rewards = reward.clone();
        Vectors.shift(rewards, bonus);
        return withRewards(rewards, rewardError);
    }

    /**
     * The same process with each reward times a factor: plus or minus a power of 2, so that nothing is rounded unless it
     * underflows.
     */
    public Choices scaled(double factor) {
        if (factor == 1) {
            return this;
        }
        double[] rewards = Vectors.tabulate(reward.length, pair -> Vectors.product(reward[pair], factor));
        return withRewards(rewards, rewardError == null ? null : Vectors.times(rewardError, Math.abs(factor)));
    }
}
