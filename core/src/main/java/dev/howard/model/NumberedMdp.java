package dev.howard.model;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.store.Branches;
import dev.howard.store.PairTable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A model by numbers, to be read without making an object for each outcome. States are numbered as in {@link
 * Mdp#states()}, and state-action pairs state by state. The outcomes of a pair are numbered from 0, in the order of {@link
 * Mdp#outcomes}: first the steps, after which the process goes on, and then those that end it. Immutable.
 */
public final class NumberedMdp {
    /** The next state of an outcome that ends the process in no state in particular. */
    public static final int NOWHERE = -1;

    private final Choices choices;
    private final Rows rows;
    private final int states;
    private final int[] entered;
    private final int[] actionOfPair;
    private final @Nullable Branches branches;

    NumberedMdp(PairTable<?> table) {
        choices = table.choices();
        rows = choices.rows;
        entered = table.entered();
        states = choices.states - entered.length;
        actionOfPair = table.actionOfPair();
        branches = table.branches();
    }

    /** The number of states. */
    public int states() {
        return states;
    }

    /** A state owns the pairs from its first up to that of the next. For {@link #states()}, it is the number of pairs. */
    public int firstPair(int state) {
        return choices.firstPair[state];
    }

    /** The place of a pair's action in {@link Mdp#actions()}. */
    public int action(int pair) {
        return actionOfPair[pair];
    }

    /** The expected reward of a pair, or its cost. */
    public double reward(int pair) {
        return choices.reward[pair];
    }

    /** How many {@linkplain #distribution distributions} the pairs have between them, at most. */
    public int distributions() {
        return rows.count;
    }

    /** A number from 0 that two pairs share only if they have the same steps. */
    public int distribution(int pair) {
        return choices.row[pair];
    }

    /** How many outcomes of a pair do not end the process. */
    public int steps(int pair) {
        int begin = choices.begin(pair);
        int end = choices.end(pair);
        while (entered.length > 0 && end > begin && rows.column[end - 1] >= states) {
            end--;
        }
        return end - begin;
    }

    /** How many outcomes a pair has. */
    public int outcomes(int pair) {
        return rows.length(choices.row[pair]);
    }

    /** The state that an outcome enters, or {@link #NOWHERE}. */
    public int next(int pair, int outcome) {
        int column = rows.column[entry(pair, outcome)];
        return column < states ? column : entered[column - states];
    }

    /** The probability of an outcome. It is positive, and those of a pair sum to 1 but for rounding. */
    public double probability(int pair, int outcome) {
        return rows.probability[entry(pair, outcome)];
    }

    /**
     * An interval of probability, with the reward that comes with it.
     *
     * @param outcome the number of the pair's outcome that it is part of
     */
    public record Interval(int outcome, double low, double high, double reward) {}

    /** The intervals of a pair; none unless the model has {@link Form#INTERVALS}. */
    public List<Interval> intervals(int pair) {
        Branches own = branches;
        return own == null || own.form() != Form.INTERVALS
                ? List.of()
                : IntStream.range(own.first()[pair], own.first()[pair + 1])
                        .mapToObj(k -> new Interval(
                                own.place()[k], own.weight()[k], own.detail()[k], own.reward(choices, pair, k)))
                        .toList();
    }

    private int entry(int pair, int outcome) {
        return choices.begin(pair) + Objects.checkIndex(outcome, outcomes(pair));
    }
}
