package dev.howard.sparse;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects a process that is derived from another, state by state and pair by pair. It checks that each row still sums to 1,
 * since probability that a reduction loses would pass for an ending, and give a wrong answer with a proof.
 */
public final class ChoicesBuilder {
    /** The most by which a row may miss 1, in multiples of {@link Choices#rounding}. */
    private static final double MOST_ROUNDINGS = 32;
    /** Takes the transitions of the open pair. */
    public final RowsBuilder rows;

    private final int[] firstPair;
    private final double[] reward;
    private double @Nullable [] rewardError;
    private int states;
    private int pairs;

    private double worstMiss;

    /** {@code states} and {@code pairs} are ceilings, and {@code entries} a hint. */
    public ChoicesBuilder(int states, int pairs, long entries) {
        rows = new RowsBuilder(pairs, (int) Math.min(entries, RowsBuilder.MAX_ENTRIES));
        firstPair = new int[states + 1];
        reward = new double[pairs];
    }

    /** Closes the open pair, and returns its number. */
    public int finishPair(double expectedReward, double error) {
        worstMiss = Math.max(worstMiss, Math.abs(rows.sum() - 1));
        rows.finish();
        reward[pairs] = expectedReward;
        if (error != 0) {
            rewardError = rewardError == null ? new double[reward.length] : rewardError;
            rewardError[pairs] = error;
        }
        return pairs++;
    }

    public void finishState() {
        firstPair[++states] = pairs;
    }

    /** The states of several builders, one after the other. */
    public static Choices join(List<ChoicesBuilder> parts, double rounding) {
        if (parts.size() == 1) {
            return parts.get(0).build(rounding);
        }
        List<Rows> rows = parts.stream().map(part -> part.checkedRows(rounding)).toList();
        int pairs = parts.stream().mapToInt(part -> part.pairs).sum();
        int entries = rows.stream().mapToInt(Rows::entries).reduce(0, Math::addExact);
        int[] firstPair =
                new int[1 + parts.stream().mapToInt(part -> part.states).sum()];
        double[] reward = new double[pairs];
        double[] errors = parts.stream().anyMatch(part -> part.rewardError != null) ? new double[pairs] : null;
        Rows all = new Rows(pairs, new int[pairs + 1], new int[entries], new double[entries]);
        for (int i = 0, state = 0, pair = 0; i < parts.size(); i++) {
            ChoicesBuilder part = parts.get(i);
            Rows its = rows.get(i);
            int entry = all.start[pair];
            for (int k = 1; k <= part.states; k++) {
                firstPair[state + k] = pair + part.firstPair[k];
            }
            for (int k = 1; k <= part.pairs; k++) {
                all.start[pair + k] = entry + its.start[k];
            }
            System.arraycopy(its.column, 0, all.column, entry, its.entries());
            System.arraycopy(its.probability, 0, all.probability, entry, its.entries());
            System.arraycopy(part.reward, 0, reward, pair, part.pairs);
            if (errors != null && part.rewardError != null) {
                System.arraycopy(part.rewardError, 0, errors, pair, part.pairs);
            }
            state += part.states;
            pair += part.pairs;
        }
        return new Choices(firstPair, Vectors.identity(pairs), reward, errors, all, rounding);
    }

    /** See {@link Choices#rounding}. */
    public Choices build(double rounding) {
        double[] errors = rewardError == null ? null : Arrays.copyOf(rewardError, pairs);
        double[] rewards = pairs == reward.length ? reward : Arrays.copyOf(reward, pairs);
        int[] first = states + 1 == firstPair.length ? firstPair : Arrays.copyOf(firstPair, states + 1);
        return new Choices(first, Vectors.identity(pairs), rewards, errors, checkedRows(rounding), rounding);
    }

    private Rows checkedRows(double rounding) {
        if (worstMiss > MOST_ROUNDINGS * rounding) {
            throw new IllegalStateException("a derived process has a row whose sum misses 1 by " + worstMiss);
        }
        return rows.build();
    }
}
