package dev.howard.budget;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Turns a mixture of policies into one policy with the same expectations, which mixes in no more states than there are limits.
 * To add up occupancies does the first. The second is a walk to a vertex of the linear program, on which no limit's amount
 * changes and the objective does not fall.
 */
final class Blend {
    /** A pair with less than this share of all visits is not worth a choice. */
    private static final double NEGLIGIBLE = 1e-12;

    private final Amounts<?, ?> amounts;
    private final Choices choices;

    /** By pair. */
    private final double[] shares;

    /** A policy with its weight in a mixture. */
    record Part(PurePolicy column, double weight) {}

    private Blend(Amounts<?, ?> amounts, int[] elsewhere) {
        this.amounts = amounts;
        choices = amounts.choices;
        shares = PurePolicy.shares(elsewhere, amounts);
    }

    /**
     * The probability of each pair. States that no part visits act as the heaviest does.
     *
     * @param slack how much of the objective may be given up to save time
     */
    static double[] of(List<Part> parts, Amounts<?, ?> amounts, double slack) {
        Blend blend = new Blend(
                amounts,
                Collections.max(parts, Comparator.comparingDouble(Part::weight))
                        .column
                        .policy());
        if (parts.size() > 1) {
            double[] occupancy = blend.occupancy(parts);
            blend.follow(occupancy);
            if (amounts.count() == 2 && blend.rarerPairs().length > 2) {
                blend.follow(blend.occupancy(blend.neighbours(parts, slack)));
            }
            while (blend.rarerPairs().length >= amounts.count()) {
                blend.dropAPair();
            }
        }
        return blend.shares;
    }

    private double[] occupancy(List<Part> parts) {
        double[] sum = new double[shares.length];
        for (Part part : parts) {
            Vectors.add(
                    sum,
                    part.weight,
                    amounts.occupancy(PurePolicy.shares(part.column.policy(), amounts)),
                    0,
                    sum.length);
        }
        return sum;
    }

    /** Takes the shares of an occupancy, in the states that it visits. */
    private void follow(double[] occupancy) {
        double least = NEGLIGIBLE * Vectors.sum(occupancy);
        for (int state = 0; state < choices.states; state++) {
            follow(occupancy, state, least);
        }
    }

    private void follow(double[] occupancy, int state, double least) {
        int best = likeliest(occupancy, state);
        if (best != Choices.NONE && occupancy[best] > 0) {
            double total = 0;
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                shares[pair] = pair == best || occupancy[pair] > least ? occupancy[pair] : 0;
                total += shares[pair];
            }
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                shares[pair] /= total;
            }
        }
    }

    private int likeliest(double[] weights, int state) {
        int best = Choices.NONE;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            best = best == Choices.NONE || weights[pair] > weights[best] ? pair : best;
        }
        return best;
    }

    private record Pair(int state, int number) {}

    /** The pairs that are taken beside the likeliest of their state. */
    private Pair[] rarerPairs() {
        List<Pair> found = new ArrayList<>();
        for (int state = 0; state < choices.states; state++) {
            int best = likeliest(shares, state);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (shares[pair] > 0 && pair != best) {
                    found.add(new Pair(state, pair));
                }
            }
        }
        return found.toArray(Pair[]::new);
    }

    /**
     * A short cut for one limit. Going from one of two policies to the other a state at a time, it finds by bisection where the
     * limit is crossed. If the two tie at the limit's price, so do all between. If not, it returns the parts as they are.
     */
    private List<Part> neighbours(List<Part> parts, double slack) {
        List<PurePolicy> ends = parts.stream()
                .map(Part::column)
                .sorted(Comparator.comparingDouble(column -> column.amounts()[1]))
                .toList();
        int[] open = Arrays.stream(rarerPairs()).mapToInt(Pair::state).toArray();
        IntFunction<PurePolicy> between = switched -> {
            int[] policy = Vectors.tabulateInts(choices.states, state -> likeliest(shares, state));
            for (int k = 0; k < open.length; k++) {
                policy[open[k]] = ends.get(k < switched ? 1 : 0).policy()[open[k]];
            }
            return PurePolicy.of(policy, amounts);
        };
        double need = mean(parts, 1);
        int low = 0;
        int high = open.length;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (between.apply(middle).amounts()[1] < need) {
                low = middle;
            } else {
                high = middle;
            }
        }
        PurePolicy under = between.apply(low);
        PurePolicy over = between.apply(high);
        double weight = (need - under.amounts()[1]) / (over.amounts()[1] - under.amounts()[1]);
        List<Part> found = List.of(new Part(under, 1 - weight), new Part(over, weight));
        return weight >= 0 && weight <= 1 && mean(found, 0) >= mean(parts, 0) - slack ? found : parts;
    }

    static double mean(List<Part> parts, int amount) {
        return parts.stream()
                .mapToDouble(part -> part.weight * part.column.amounts()[amount])
                .sum();
    }

    /** To make a rarer pair certain is a direction among occupancies. With one more than there are limits, some sum changes none. */
    private void dropAPair() {
        double[] occupancy = amounts.occupancy(shares);
        follow(occupancy);
        Pair[] rarer = rarerPairs();
        for (Pair pair : rarer) {
            if (!(occupancy[pair.number] > 0)) {
                makeCertain(shares, new Pair(pair.state, likeliest(shares, pair.state)));
                return;
            }
        }
        if (rarer.length < amounts.count()) {
            return;
        }
        double[][] directions = new double[amounts.count()][];
        double[][] effects = new double[directions.length][];
        for (int k = 0; k < directions.length; k++) {
            double[] changed = shares.clone();
            makeCertain(changed, rarer[k]);
            directions[k] = amounts.occupancy(changed);
            Vectors.add(directions[k], -1, occupancy, 0, occupancy.length);
            effects[k] = amounts.of(directions[k]);
        }
        double[] weights = neutralWeights(effects);
        double[] direction = new double[occupancy.length];
        for (int k = 0; k < directions.length; k++) {
            Vectors.add(direction, weights[k], directions[k], 0, direction.length);
        }
        int[] mixing = Arrays.stream(rarer).mapToInt(Pair::state).distinct().toArray();
        int first = Arrays.stream(mixing)
                .flatMap(state -> Arrays.stream(choices.pairsOf(state)))
                .filter(pair -> shares[pair] > 0)
                .boxed()
                .min(Comparator.comparingDouble(pair -> direction[pair] / occupancy[pair]))
                .orElseThrow();
        Vectors.add(
                occupancy,
                direction[first] < 0 ? -occupancy[first] / direction[first] : 0,
                direction,
                0,
                occupancy.length);
        occupancy[first] = 0;
        Arrays.stream(mixing).forEach(state -> follow(occupancy, state, 0));
    }

    private void makeCertain(double[] policy, Pair pair) {
        Arrays.fill(policy, choices.firstPair[pair.state], choices.firstPair[pair.state + 1], 0);
        policy[pair.number] = 1;
    }

    /** Weights for some directions, whose effects are by amount, that cancel in all but amount 0 and do not lower that. */
    private static double[] neutralWeights(double[][] effects) {
        int count = effects.length;
        List<double[]> left = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            double[] unit = new double[count];
            unit[k] = 1;
            left.add(unit);
        }
        // Gaussian elimination: for each limit, the sum with the largest effect is used up in cancelling that of the
        // others.
        for (int amount = 1; amount < count; amount++) {
            int row = amount;
            double[] pivot =
                    Collections.max(left, Comparator.comparingDouble(sum -> Math.abs(effect(sum, effects, row))));
            left.remove(pivot);
            double size = effect(pivot, effects, row);
            left.forEach(sum -> Vectors.add(sum, size == 0 ? 0 : -effect(sum, effects, row) / size, pivot, 0, count));
        }
        return Vectors.times(left.getFirst(), effect(left.getFirst(), effects, 0) < 0 ? -1 : 1);
    }

    private static double effect(double[] weights, double[][] effects, int amount) {
        return IntStream.range(0, weights.length)
                .mapToDouble(k -> weights[k] * effects[k][amount])
                .sum();
    }
}
