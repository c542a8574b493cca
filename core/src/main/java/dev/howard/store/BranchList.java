package dev.howard.store;

import dev.howard.model.Exits;
import dev.howard.model.Form;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outcomes of one step of a {@link BranchBuffer}, on their way into a model. */
final class BranchList {
    /** Rates and durations other than 0 lie between this and its inverse, so that no ratio of two overflows. */
    private static final double MOST_TIME = 1e100;

    /** Intervals whose ends sum to within this of 1 leave nothing open. */
    private static final double NO_ROOM = 1e-14;

    private final Form form;
    private int size;

    // By outcome. A column is a state, or the code of an ending.
    private int[] pair = new int[16];
    private int[] column = new int[16];
    private int[] places = new int[16];
    private int[] line = new int[16];
    private double[] weight = new double[16];
    private double[] detail = new double[16];
    private double[] reward = new double[16];

    private record Pair(int state, int action) {}

    private final Numbering<Pair> pairs = new Numbering<>();

    BranchList(Form form) {
        this.form = form;
    }

    void add(int state, int action, int to, double itsWeight, double itsDetail, double amount, int written, int at) {
        if (size == pair.length) {
            int length = PairsBuilder.grown(size, 0);
            pair = Arrays.copyOf(pair, length);
            column = Arrays.copyOf(column, length);
            places = Arrays.copyOf(places, length);
            line = Arrays.copyOf(line, length);
            weight = Arrays.copyOf(weight, length);
            detail = Arrays.copyOf(detail, length);
            reward = Arrays.copyOf(reward, length);
        }
        Pair own = new Pair(state, action);
        pair[size] = size > 0 && pairs.list().get(pair[size - 1]).equals(own) ? pair[size - 1] : pairs.add(own);
        column[size] = to;
        weight[size] = itsWeight;
        detail[size] = itsDetail;
        reward[size] = amount;
        places[size] = written;
        line[size++] = at;
    }

    void addAll(BranchList other) {
        for (int k = 0; k < other.size; k++) {
            Pair own = other.pairs.list().get(other.pair[k]);
            add(
                    own.state,
                    own.action,
                    other.column[k],
                    other.weight[k],
                    other.detail[k],
                    other.reward[k],
                    other.places[k],
                    other.line[k]);
        }
    }

    /** Those that have outcomes. */
    BitSet states() {
        BitSet states = new BitSet();
        pairs.list().forEach(own -> states.set(own.state));
        return states;
    }

    <S, A> IndexedMdp<S, A> build(List<S> states, IndexedBuilder<S, A> builder, Exits exits, boolean renumber) {
        int[][] groups = groups();
        builder.expect(groups.length, size);
        if (form != Form.PLAIN) {
            builder.forgetPayouts();
        }
        for (int number = 0; number < groups.length; number++) {
            groups[number] = feed(pairs.list().get(number), groups[number], builder);
        }
        IndexedMdp<S, A> mdp = renumber ? builder.buildInOrderOfChoices(exits) : builder.build(exits);
        return form == Form.PLAIN ? mdp : mdp.with(branches(mdp, states, groups));
    }

    /** By pair, its outcomes. */
    private int[][] groups() {
        int[] count = new int[pairs.list().size()];
        for (int k = 0; k < size; k++) {
            count[pair[k]]++;
        }
        int[][] groups = new int[count.length][];
        Arrays.setAll(groups, number -> new int[count[number]]);
        for (int k = size - 1; k >= 0; k--) {
            groups[pair[k]][--count[pair[k]]] = k;
        }
        return groups;
    }

    /** Gives the builder a choice, and returns the outcomes that may happen. */
    private int[] feed(Pair own, int[] outcomes, IndexedBuilder<?, ?> builder) {
        builder.at(line[outcomes[0]]);
        builder.choice(own.state, own.action);
        for (int k : outcomes) {
            String problem = problem(weight[k], detail[k]);
            if (problem != null) {
                builder.at(line[k]);
                builder.reject(problem);
                return outcomes;
            }
        }
        double[] chances = switch (form) {
            case PLAIN, DURATIONS, DISCOUNTS -> Vectors.gather(weight, outcomes);
            case RATES -> ofRates(own.state, outcomes, builder);
            case INTERVALS -> ofIntervals(outcomes, builder);
        };
        int[] possible = new int[chances.length];
        int count = 0;
        for (int i = 0; i < chances.length; i++) {
            int k = outcomes[i];
            int written = form == Form.RATES || form == Form.INTERVALS ? TransitionSink.EXACT : places[k];
            builder.at(line[k]);
            builder.outcome(Endings.entered(column[k]), chances[i], reward[k], column[k] < 0, written);
            if (chances[i] > 0) {
                possible[count++] = k;
            }
        }
        return count == outcomes.length ? outcomes : Arrays.copyOf(possible, count);
    }

    private @Nullable String problem(double itsWeight, double itsDetail) {
        return switch (form) {
            case PLAIN -> null;
            case DURATIONS -> problemOfTime("duration", itsDetail);
            case RATES -> problemOfTime("rate", itsWeight);
            case DISCOUNTS ->
                itsDetail >= 0 && itsDetail <= 1 ? null : "the discount is " + itsDetail + "; it must be from 0 to 1";
            case INTERVALS ->
                0 <= itsWeight && itsWeight <= itsDetail && itsDetail <= 1
                        ? null
                        : "the interval is from " + itsWeight + " to " + itsDetail
                                + "; both ends must be from 0 to 1, and the low one first";
        };
    }

    private static @Nullable String problemOfTime(String name, double number) {
        return number == 0 || (number >= 1 / MOST_TIME && number <= MOST_TIME)
                ? null
                : "the " + name + " is " + number + "; it must be 0, or from 1e-100 to 1e100";
    }

    /** The chances of the jumps. A pair that never jumps gets one to its own state, which changes no value. */
    private double[] ofRates(int state, int[] outcomes, IndexedBuilder<?, ?> builder) {
        double flow = Double.NaN;
        for (int k : outcomes) {
            if (!Double.isNaN(flow) && !Double.isNaN(detail[k]) && detail[k] != flow) {
                builder.at(line[k]);
                builder.reject("the reward rate is " + detail[k] + " here, and " + flow
                        + " in another row; it is paid while waiting, so give each state and action only one");
                return new double[0];
            }
            flow = Double.isNaN(flow) ? detail[k] : flow;
        }
        for (int k : outcomes) {
            detail[k] = Double.isNaN(flow) ? 0 : flow;
        }
        int first = outcomes[0];
        if (sum(weight, outcomes) == 0) {
            weight[first] = 1;
            column[first] = state;
            reward[first] = Double.isFinite(reward[first]) ? 0 : reward[first];
        }
        double total = sum(weight, outcomes);
        builder.reward(detail[first] / total);
        return Vectors.tabulate(outcomes.length, i -> weight[outcomes[i]] / total);
    }

    /** Some probabilities within the intervals. Where the sum of one end leaves no room, the intervals become those points. */
    private double[] ofIntervals(int[] outcomes, IndexedBuilder<?, ?> builder) {
        double lows = sum(weight, outcomes);
        double highs = sum(detail, outcomes);
        if (lows > 1 + SumRule.TOLERANCE || highs < 1 - SumRule.TOLERANCE) {
            builder.reject("no probabilities within the intervals sum to 1: the low ends sum to " + (float) lows
                    + ", and the high ends to " + (float) highs + "; widen them, or add the missing outcome");
            return new double[0];
        }
        if (lows >= 1 - NO_ROOM || highs <= 1 + NO_ROOM) {
            for (int k : outcomes) {
                weight[k] = detail[k] = lows >= 1 - NO_ROOM ? weight[k] / lows : detail[k] / highs;
            }
        }
        double rise = Branches.rise(lows, highs);
        return Vectors.tabulate(outcomes.length, i -> {
            int k = outcomes[i];
            return weight[k] + Vectors.product(rise, detail[k] - weight[k]);
        });
    }

    private static double sum(double[] numbers, int[] outcomes) {
        double sum = 0;
        for (int k : outcomes) {
            sum += numbers[k];
        }
        return sum;
    }

    /** The outcomes in the order of the pairs of a model, whose states may have new numbers. */
    private <S> Branches branches(IndexedMdp<S, ?> mdp, List<S> states, int[][] groups) {
        Choices choices = mdp.choices();
        int[] numbers = Vectors.tabulateInts(states.size(), state -> mdp.indexOf(states.get(state)));
        int[][] ordered = new int[choices.pairs()][];
        for (int state = 0; state < numbers.length; state++) {
            for (int own : choices.pairsOf(numbers[state])) {
                ordered[own] = groups[pairs.list().indexOf(new Pair(state, mdp.actionIndexOfPair(own)))];
            }
        }
        int[] first = new int[ordered.length + 1];
        for (int own = 0; own < ordered.length; own++) {
            first[own + 1] = first[own] + ordered[own].length;
        }
        Map<Integer, Integer> ends = new HashMap<>();
        Arrays.stream(mdp.entered()).forEach(entered -> ends.put(Endings.code(entered), numbers.length + ends.size()));
        int count = first[ordered.length];
        double[] rewards = new double[count];
        Branches branches = new Branches(form, first, new int[count], new double[count], new double[count], rewards);
        for (int own = 0; own < ordered.length; own++) {
            double total = form == Form.DURATIONS || form == Form.DISCOUNTS ? sum(weight, ordered[own]) : 1;
            for (int branch = first[own]; branch < first[own + 1]; branch++) {
                int k = ordered[own][branch - first[own]];
                int to = Endings.renumbered(column[k], numbers);
                int entry = Arrays.binarySearch(
                        choices.rows.column,
                        choices.begin(own),
                        choices.end(own),
                        to >= 0 ? to : Objects.requireNonNull(ends.get(to)));
                branches.place()[branch] = entry - choices.begin(own);
                branches.weight()[branch] = weight[k] / total;
                branches.detail()[branch] = detail[k];
                rewards[branch] = reward[k];
            }
        }
        return branches;
    }
}
