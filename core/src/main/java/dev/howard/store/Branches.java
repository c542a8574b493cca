package dev.howard.store;

import dev.howard.model.Form;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of a model that is not {@linkplain Form#PLAIN plain}, as they were given. Several branches of a pair may lead to one
 * state, and differ in their time or their reward. All arrays but the first are by branch, and nobody writes to them.
 *
 * @param first pair {@code p} owns the branches from {@code first[p]} up to {@code first[p + 1]}
 * @param place which entry of the pair's row has its next state, from 0
 * @param weight its probability, its rate, or the low end of its interval
 * @param detail its duration, its pair's reward rate, its discount, or the high end of its interval
 * @param reward what it earns apart from a reward rate; null if each earns the reward of its pair, and there are no reward rates
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Branches(
        Form form, int[] first, int[] place, double[] weight, double[] detail, double @Nullable [] reward) {
    /** For a process whose pairs are left at some rates, by one branch for each next state. */
    public static Branches ofRates(Choices choices, double[] rates) {
        int[] first = new int[choices.pairs() + 1];
        int[] place = new int[Math.toIntExact(choices.transitions())];
        double[] weight = new double[place.length];
        for (int pair = 0; pair < choices.pairs(); pair++) {
            first[pair + 1] = first[pair] + choices.end(pair) - choices.begin(pair);
            for (int branch = first[pair]; branch < first[pair + 1]; branch++) {
                place[branch] = branch - first[pair];
                weight[branch] = Math.max(
                        Double.MIN_VALUE, rates[pair] * choices.rows.probability[choices.begin(pair) + place[branch]]);
            }
        }
        return new Branches(Form.RATES, first, place, weight, new double[place.length], /* reward= */ null);
    }

    public int count(int pair) {
        return first[pair + 1] - first[pair];
    }

    /** The sum of a pair's weights. */
    public double total(int pair) {
        return sum(weight, pair);
    }

    private double sum(double[] byBranch, int pair) {
        double sum = 0;
        for (int branch = first[pair]; branch < first[pair + 1]; branch++) {
            sum += byBranch[branch];
        }
        return sum;
    }

    /** The expected time of a pair's step, in a timed model. */
    public double duration(int pair) {
        if (form == Form.RATES) {
            return 1 / total(pair);
        }
        double mean = 0;
        for (int branch = first[pair]; branch < first[pair + 1]; branch++) {
            mean += Vectors.product(weight[branch], detail[branch]);
        }
        return mean;
    }

    /** What a pair earns in each unit of time that it waits. */
    public double rewardRate(int pair) {
        return form == Form.RATES && reward != null ? detail[first[pair]] : 0;
    }

    /** What a branch earns apart from that. */
    public double reward(Choices choices, int pair, int branch) {
        return reward == null ? choices.reward[pair] : reward[branch];
    }

    /** The probabilities of a pair's branches. Those of intervals lie equally far up each. */
    public double[] chances(int pair) {
        double total = total(pair);
        double rise = form == Form.INTERVALS ? rise(total, sum(detail, pair)) : 0;
        return Vectors.tabulate(count(pair), k -> {
            double own = weight[first[pair] + k];
            return form == Form.INTERVALS ? own + rise * (detail[first[pair] + k] - own) : own / total;
        });
    }

    /** How far up their intervals some probabilities sum to 1, from the sums of the ends. */
    static double rise(double lows, double highs) {
        return highs > lows ? Math.clamp((1 - lows) / (highs - lows), 0, 1) : 0;
    }

    Branches withoutRewards() {
        return new Branches(form, first, place, weight, detail, /* reward= */ null);
    }

    /** These intervals, each narrowed to a point. */
    public Branches at(double[] probability) {
        return new Branches(form, first, place, probability, probability, reward);
    }
}
