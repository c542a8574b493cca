package dev.howard.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.sparse.Choices;
import dev.howard.sparse.HashIndex;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** However many parts build a model, it has the numbers, or the faults, that one choice after another gives it. */
final class ParallelBuildTest {
    private enum Rows {
        DISTINCT,
        REPEATED,
        UNTIDY,
        FAULTY
    }

    @Test
    void partsGiveWhatSingleOutcomesGive() {
        for (int seed = 0; seed < 400; seed++) {
            Rows kind = Rows.values()[seed % 4];
            ArrayModels.SparseFeed feed = draw(new Random(seed), kind);
            List<Object> expected = built(feed, builder -> oneByOne(feed, builder));
            assertThat(expected.getFirst() instanceof String)
                    .as("seed %d has a fault", seed)
                    .isEqualTo(kind == Rows.FAULTY);
            for (int parts : new int[] {0, 1, 2, 7, 70}) {
                assertThat(built(feed, builder -> ParallelBuild.feed(feed, builder, parts)))
                        .as("seed %d in %d parts", seed, parts)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void rowsThatRepeatFarApartAreStoredOnce() {
        int states = 60_000;
        int distinct = 1_500;
        int[] all = Vectors.identity(states);
        int[] next = Vectors.tabulateInts(states, state -> state % distinct);
        double[] ones = Vectors.filled(states, 1.0);
        PairFeed feed =
                new ArrayModels.SparseFeed(all, new int[states], ones, Vectors.identity(states + 1), next, ones);
        for (int parts : new int[] {1, 2, 64}) {
            IndexedBuilder<Integer, Integer> builder = builder(states);
            ParallelBuild.feed(feed, builder, parts);
            assertThat(builder.build(Exits.DECLARED).choices().rows.count).isEqualTo(distinct);
        }
    }

    private static void oneByOne(ArrayModels.SparseFeed feed, IndexedBuilder<?, ?> builder) {
        for (int pair = 0; pair < feed.pairs(); pair++) {
            builder.choice(feed.states()[pair], feed.actions()[pair]);
            boolean kept = builder.reward(feed.rewards()[pair]);
            for (int k = feed.start()[pair]; kept && k < feed.start()[pair + 1]; k++) {
                builder.outcome(feed.next()[k], feed.probabilities()[k], 0);
            }
        }
    }

    private static IndexedBuilder<Integer, Integer> builder(int states) {
        return new IndexedBuilder<>(IndexedList.numbers(states), IndexedList.numbers(4), new Faults());
    }

    /** All of a model's numbers, or else its faults. */
    private static List<Object> built(ArrayModels.SparseFeed feed, Consumer<IndexedBuilder<Integer, Integer>> fill) {
        IndexedBuilder<Integer, Integer> builder = builder(Vectors.count(feed.states(), 0, feed.pairs()));
        try {
            fill.accept(builder);
            IndexedMdp<Integer, Integer> mdp = builder.build(Exits.DECLARED);
            Choices choices = mdp.choices();
            List<Object> numbers = new ArrayList<>(List.of(choices.rounding, Arrays.toString(choices.firstPair)));
            for (int pair = 0; pair < choices.pairs(); pair++) {
                numbers.addAll(List.of(mdp.actionOfPair(pair), choices.reward[pair]));
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    numbers.addAll(List.of(choices.rows.column[k], choices.rows.probability[k]));
                }
            }
            return List.copyOf(numbers);
        } catch (Faults.Found found) {
            return List.copyOf(found.told());
        }
    }

    /** Untidy rows may be out of order, repeat a state, hold 0, miss 1 a little or be removed, and their pairs come in any order. */
    private static ArrayModels.SparseFeed draw(Random random, Rows kind) {
        int states = 1 + random.nextInt(random.nextBoolean() ? 8 : 200);
        boolean untidy = kind == Rows.UNTIDY || kind == Rows.FAULTY;
        boolean repeats = kind == Rows.REPEATED || (untidy && random.nextBoolean());
        List<int[]> pairs = new ArrayList<>();
        for (int state = 0; state < states; state++) {
            for (int action = 0, count = 1 + random.nextInt(4); action < count; action++) {
                pairs.add(new int[] {state, action});
            }
        }
        if (untidy && random.nextBoolean()) {
            Collections.shuffle(pairs, random);
        }
        int[] start = new int[pairs.size() + 1];
        double[] rewards = new double[pairs.size()];
        IntStream.Builder next = IntStream.builder();
        DoubleStream.Builder probabilities = DoubleStream.builder();
        for (int pair = 0; pair < pairs.size(); pair++) {
            Random row = new Random(HashIndex.hash(repeats ? random.nextInt(5) : random.nextLong()));
            int[] targets = row.ints(1 + row.nextInt(row.nextBoolean() ? 4 : 60), 0, states)
                    .toArray();
            boolean tidy = !untidy || row.nextBoolean();
            targets = tidy ? Arrays.stream(targets).sorted().distinct().toArray() : targets;
            double[] weights = Vectors.tabulate(
                    targets.length, k -> k > 0 && !tidy && row.nextInt(4) == 0 ? 0 : 1 + row.nextInt(3));
            double total = Vectors.sum(weights) * (tidy || row.nextBoolean() ? 1 : 1 + 5e-7);
            Arrays.stream(targets).forEach(next::add);
            Arrays.stream(weights).forEach(weight -> probabilities.add(weight / total));
            start[pair + 1] = start[pair] + targets.length;
            boolean removed = untidy && pairs.get(pair)[1] > 0 && random.nextInt(6) == 0;
            rewards[pair] = removed ? Double.NEGATIVE_INFINITY : random.nextInt(8) == 0 ? -0.0 : random.nextGaussian();
        }
        double[] chances = probabilities.build().toArray();
        for (int faults = kind == Rows.FAULTY ? 1 + random.nextInt(2) : 0; faults > 0; faults--) {
            int pair = random.nextInt(pairs.size());
            rewards[pair] = random.nextInt(3) == 0 ? Double.NaN : 0;
            chances[start[pair]] =
                    rewards[pair] != 0 ? chances[start[pair]] : new double[] {-0.5, Double.NaN, 1.5}[random.nextInt(3)];
        }
        return new ArrayModels.SparseFeed(
                pairs.stream().mapToInt(pair -> pair[0]).toArray(),
                pairs.stream().mapToInt(pair -> pair[1]).toArray(),
                rewards,
                start,
                next.build().toArray(),
                chances);
    }
}
