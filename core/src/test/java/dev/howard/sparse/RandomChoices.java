package dev.howard.sparse;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Random processes, made without the builders that the tests check. */
public final class RandomChoices {
    private RandomChoices() {}

    /** Each state has up to so many pairs, perhaps none, and each pair leads to up to so many states. */
    public static Choices of(Random random, int states, int maxPairs, int maxNext) {
        int[] firstPair = new int[states + 1];
        for (int state = 0; state < states; state++) {
            firstPair[state + 1] = firstPair[state] + random.nextInt(maxPairs + 1);
        }
        int pairs = firstPair[states];
        Rows rows = new Rows(pairs, new int[pairs + 1], new int[pairs * maxNext], new double[pairs * maxNext]);
        for (int pair = 0; pair < pairs; pair++) {
            int[] next = random.ints(1 + random.nextInt(maxNext), 0, states)
                    .distinct()
                    .sorted()
                    .toArray();
            double[] weights = random.doubles(next.length, 0.1, 1).toArray();
            double total = Arrays.stream(weights).sum();
            for (int k = 0; k < next.length; k++) {
                rows.column[rows.start[pair] + k] = next[k];
                rows.probability[rows.start[pair] + k] = weights[k] / total;
            }
            rows.start[pair + 1] = rows.start[pair] + next.length;
        }
        double[] rewards = random.doubles(pairs).toArray();
        return new Choices(firstPair, Vectors.identity(pairs), rewards, new double[pairs], rows, 1e-14);
    }

    static int[] policy(Random random, Choices choices) {
        return IntStream.range(0, choices.states)
                .map(state -> choices.isTerminal(state)
                        ? Choices.NONE
                        : random.nextInt(choices.firstPair[state], choices.firstPair[state + 1]))
                .toArray();
    }

    /** The entries of a row, in their stored order. */
    static List<Map.Entry<Integer, Double>> entries(Rows rows, int row) {
        return IntStream.range(rows.start[row], rows.start[row + 1])
                .mapToObj(k -> Map.entry(rows.column[k], rows.probability[k]))
                .toList();
    }
}
