package dev.howard.io.table;

import dev.howard.io.base.PairIndex;
import dev.howard.model.Transitions;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts observed transitions, by state-action pair and by result. */
final class Tallies implements Transitions {
    private final PairIndex pairs = new PairIndex();
    private long[] total = new long[16];

    /** The number of a pair; and the next state plus 1, or its complement if the transition was terminal. */
    private final PairIndex results = new PairIndex();

    private long[] count = new long[16];

    /** A running mean, which stays exact while all rewards are equal. */
    private double[] mean = new double[16];

    private int[] lastLine = new int[16];

    record Pair(int state, int action, long count) {}

    record Result(Pair pair, int next, boolean terminal, long count, double reward, int line) {
        double share() {
            return (double) count / (double) pair.count;
        }
    }

    @Override
    public void add(
            int state, int action, int next, double one, double reward, boolean terminal, int places, int line) {
        if (!Double.isFinite(reward)) {
            throw new Table.BadCell("an observed reward must be finite");
        }
        int pair = pairs.add(state, action);
        int result = results.add(pair, terminal ? ~(next + 1) : next + 1);
        total = pair < total.length ? total : Arrays.copyOf(total, 2 * pair);
        if (result == count.length) {
            count = Arrays.copyOf(count, 2 * result);
            mean = Arrays.copyOf(mean, 2 * result);
            lastLine = Arrays.copyOf(lastLine, 2 * result);
        }
        total[pair]++;
        mean[result] += (reward - mean[result]) / (double) ++count[result];
        lastLine[result] = line;
    }

    /** In the order in which they were first seen. */
    Stream<Pair> pairs() {
        return IntStream.range(0, pairs.size()).mapToObj(this::pair);
    }

    /** Gives the results of the pairs seen so often or more, pair by pair, in the order in which they were first seen. */
    void forEachResult(long minCount, Consumer<Result> action) {
        for (int result : byPair()) {
            Pair pair = pair(results.first(result));
            int code = results.second(result);
            if (pair.count >= minCount) {
                int next = (code < 0 ? ~code : code) - 1;
                action.accept(new Result(pair, next, code < 0, count[result], mean[result], lastLine[result]));
            }
        }
    }

    private Pair pair(int number) {
        return new Pair(pairs.first(number), pairs.second(number), total[number]);
    }

    private int[] byPair() {
        int[] free = new int[pairs.size() + 1];
        for (int result = 0; result < results.size(); result++) {
            free[results.first(result) + 1]++;
        }
        Arrays.parallelPrefix(free, Integer::sum);
        int[] order = new int[results.size()];
        for (int result = 0; result < order.length; result++) {
            order[free[results.first(result)]++] = result;
        }
        return order;
    }
}
