package dev.howard.io.table;

import dev.howard.io.base.PairIndex;
import dev.howard.store.TransitionSink;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts observed transitions, by state-action pair and by result: where it led, and what it earned. */
final class TransitionCounts implements TransitionSink {
    private final PairIndex pairs = new PairIndex();
    private long[] total = new long[16];

    /** The number of a pair; and the next state plus 1, or its complement if the transition was terminal. */
    private final PairIndex moves = new PairIndex();

    /** The two halves of a reward's bits. */
    private final PairIndex rewards = new PairIndex();

    /** The number of a move, and of a reward. */
    private final PairIndex results = new PairIndex();

    private long[] count = new long[16];

    private int[] lastLine = new int[16];

    record PairCount(int state, int action, long count) {}

    record OutcomeCount(PairCount pair, int next, boolean terminal, long count, double reward, int line) {
        double share() {
            return (double) count / (double) pair.count;
        }
    }

    @Override
    public void add(
            int state, int action, int next, double one, double reward, boolean terminal, int places, int line) {
        requireFinite(reward);
        int pair = pairs.add(state, action);
        // Adding 0 turns minus 0 into 0.
        long bits = Double.doubleToLongBits(reward + 0.0);
        int result = results.add(
                moves.add(pair, terminal ? ~(next + 1) : next + 1), rewards.add((int) (bits >> 32), (int) bits));
        total = pair < total.length ? total : Arrays.copyOf(total, 2 * pair);
        if (result == count.length) {
            count = Arrays.copyOf(count, 2 * result);

            lastLine = Arrays.copyOf(lastLine, 2 * result);
        }
        total[pair]++;
        count[result]++;
        lastLine[result] = line;
    }

    static double requireFinite(double reward) {
        if (!Double.isFinite(reward)) {
            throw new Table.BadCell("an observed reward must be finite");
        }
        return reward;
    }

    /** Of a pair that was seen. */
    long count(int state, int action) {
        return total[pairs.find(state, action)];
    }

    /** In the order in which they were first seen. */
    Stream<PairCount> pairs() {
        return IntStream.range(0, pairs.size()).mapToObj(this::pair);
    }

    /** Gives the results of the pairs seen so often or more, pair by pair, in the order in which they were first seen. */
    void forEachResult(long minCount, Consumer<OutcomeCount> action) {
        for (int result : byPair()) {
            PairCount pair = pair(pairOf(result));
            int code = moves.second(results.first(result));
            if (pair.count >= minCount) {
                int next = (code < 0 ? ~code : code) - 1;
                action.accept(new OutcomeCount(
                        pair, next, code < 0, count[result], reward(results.second(result)), lastLine[result]));
            }
        }
    }

    private int pairOf(int result) {
        return moves.first(results.first(result));
    }

    private double reward(int number) {
        return Double.longBitsToDouble(
                (long) rewards.first(number) << 32 | Integer.toUnsignedLong(rewards.second(number)));
    }

    private PairCount pair(int number) {
        return new PairCount(pairs.first(number), pairs.second(number), total[number]);
    }

    private int[] byPair() {
        int[] free = new int[pairs.size() + 1];
        for (int result = 0; result < results.size(); result++) {
            free[pairOf(result) + 1]++;
        }
        Arrays.parallelPrefix(free, Integer::sum);
        int[] order = new int[results.size()];
        for (int result = 0; result < order.length; result++) {
            order[free[pairOf(result)]++] = result;
        }
        return order;
    }
}
