package dev.howard.sparse;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Some consecutive states of a process, its own, with the border: the other states that they lead to. Together they are
 * numbered from 0, in their old order, and make a small process in which the border is terminal. Its {@linkplain Endings end states} come last.
 *
 * @param first the own states have the numbers from here on
 * @param count of the own states
 * @param numbers by state but the end states, its number in the whole process
 * @param entered by end state, the state of the whole process that it stands for, or {@link Endings#NOWHERE}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Window(Choices choices, int first, int count, int[] numbers, int[] entered) implements Serializable {

    /** A copy of the states from one number up to another, of a process with these end states. */
    public static Window cut(Choices all, int[] entered, int from, int to) {
        int base = all.firstPair[from];
        int[] firstPair = Vectors.tabulateInts(to - from + 1, state -> all.firstPair[from + state] - base);
        int pairs = firstPair[to - from];
        int[] used = Arrays.copyOfRange(all.row, base, base + pairs);
        RankedSet ranks = new RankedSet(used, pairs, new BitSet());

        int entries = Arrays.stream(ranks.members).map(all.rows::length).sum();
        RowsBuilder rows = new RowsBuilder(ranks.members.length, entries);
        for (int row : ranks.members) {
            rows.add(all.rows, row);
            rows.finish();
        }
        double[] errors = all.rewardError == null || all.largestRewardError == 0
                ? null
                : Arrays.copyOfRange(all.rewardError, base, base + pairs);
        double[] reward = Arrays.copyOfRange(all.reward, base, base + pairs);
        Choices own = new Choices(firstPair, ranks.of(used, pairs), reward, errors, rows.build(), all.rounding);
        return around(own, from, all.states - entered.length, entered);
    }

    /**
     * The window of states whose rows still have the columns of the whole process.
     *
     * @param from the number of the first of them in the whole process
     * @param firstEnd the column of the first end state
     */
    public static Window around(Choices own, int from, int firstEnd, int[] entered) {
        BitSet members = new BitSet();
        members.set(from, from + own.states);
        RankedSet ranks = new RankedSet(own.rows.column, own.rows.entries(), members);
        Rows rows = new Rows(
                own.rows.count, own.rows.start, ranks.of(own.rows.column, own.rows.entries()), own.rows.probability);
        int first = ranks.of(from);
        int[] firstPair = new int[ranks.members.length + 1];
        System.arraycopy(own.firstPair, 0, firstPair, first, own.states);
        Arrays.fill(firstPair, first + own.states, firstPair.length, own.pairs());
        int[] numbers =
                Arrays.stream(ranks.members).filter(state -> state < firstEnd).toArray();
        int[] used = Arrays.stream(ranks.members, numbers.length, ranks.members.length)
                .map(end -> entered[end - firstEnd])
                .toArray();
        return new Window(own.withStates(firstPair, rows), first, own.states, numbers, used);
    }

    /** The number after that of the last own state. */
    public int end() {
        return first + count;
    }

    /** The same states with other pairs. */
    public Window with(Choices other) {
        return new Window(other, first, count, numbers, entered);
    }

    /** The values of its states, out of those of the whole process. */
    public double[] gather(double[] all) {
        double[] values = Vectors.gather(all, numbers);
        return entered.length == 0 ? values : Arrays.copyOf(values, choices.states);
    }

    /** A copy with only a policy's pairs, and so with a smaller border. */
    public Window following(int[] policy) {
        Window chain = cut(choices.following(policy), entered, first, end());
        Arrays.setAll(chain.numbers, state -> numbers[chain.numbers[state]]);
        return chain;
    }

    /** About the memory that it takes. */
    public long bytes() {
        return 12L * choices.rows.column.length + 4L * choices.rows.count + 16L * choices.pairs() + 8L * choices.states;
    }

    /** A set of numbers, and the place of each in it. */
    private static final class RankedSet {
        final int[] members;
        private final long[] words;
        private final int[] before;

        RankedSet(int[] numbers, int length, BitSet more) {
            int end = more.length();
            for (int k = 0; k < length; k++) {
                end = Math.max(end, numbers[k] + 1);
            }
            words = Arrays.copyOf(more.toLongArray(), end / Long.SIZE + 1);
            for (int k = 0; k < length; k++) {
                words[numbers[k] >>> 6] |= 1L << numbers[k];
            }
            before = new int[words.length + 1];
            for (int word = 0; word < words.length; word++) {
                before[word + 1] = before[word] + Long.bitCount(words[word]);
            }
            members = BitSet.valueOf(words).stream().toArray();
        }

        int of(int member) {
            return before[member >>> 6] + Long.bitCount(words[member >>> 6] & ((1L << member) - 1));
        }

        int[] of(int[] numbers, int length) {
            return Vectors.tabulateInts(length, k -> of(numbers[k]));
        }
    }
}
