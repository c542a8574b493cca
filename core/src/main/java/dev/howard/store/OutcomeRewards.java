package dev.howard.store;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of the choices whose reward depends on the outcome. Solving needs only expected rewards, but the spread of
 * a simulation needs these. They must not swell a large model, so beyond a limit none are kept.
 */
final class OutcomeRewards {
    static final int MAX_OUTCOMES = 1 << 21;

    // An outcome is three longs: its next state plus 1, or the complement of that if it is terminal; its probability;
    // its reward.
    private static final int OUTCOME = 3;

    // A choice is three longs: its state, its action, and the end of its outcomes.
    private static final int CHOICE = 3;

    private PagedLongList outcomes = new PagedLongList();
    private PagedLongList choices = new PagedLongList();

    // The outcomes of the open choice.
    private int[] next = new int[0];
    private double[] probability = new double[0];
    private double[] reward = new double[0];
    private int size;

    private boolean complete = true;
    private int @Nullable [] numbers;

    /** Each kept choice's state in the high half, and its own number in the low half, sorted. */
    private long @Nullable [] index;

    /** Drops the outcomes of the last choice, unless it was kept. */
    void open() {
        size = 0;
    }

    void add(int nextState, boolean ends, double chance, double amount) {
        if (!complete || size == MAX_OUTCOMES) {
            return;
        }
        if (size == next.length) {
            resize(Math.max(16, 2 * size));
        }
        next[size] = ends ? ~(nextState + 1) : nextState + 1;
        probability[size] = chance;
        reward[size++] = amount;
    }

    /** Keeps the open choice, whose probabilities sum to {@code total} and which earns {@code certain} besides. */
    void keep(int state, int action, int count, double total, double certain) {
        if (complete && (size < count || outcomes.size() / OUTCOME + size > MAX_OUTCOMES)) {
            forget();
        }
        if (complete) {
            for (int k = 0; k < size; k++) {
                outcomes.add(next[k]);
                outcomes.add(doubleToRawLongBits(probability[k] / total));
                outcomes.add(doubleToRawLongBits(reward[k] + certain));
            }
            choices.add(state);
            choices.add(action);
            choices.add(outcomes.size());
        }
    }

    /** Keeps none, now or later. */
    void forget() {
        complete = false;
        outcomes = new PagedLongList();
        choices = new PagedLongList();
        size = 0;
        resize(0);
    }

    void renumber(int[] newNumbers) {
        numbers = choices.size() == 0 ? null : newNumbers;
    }

    /** Whether no choice had a reward that depends on the outcome. */
    boolean isEmpty() {
        return complete && choices.size() == 0;
    }

    boolean isComplete() {
        return complete;
    }

    /** None if the choice has one reward for all outcomes, or the limit was passed. */
    <S> List<Payout<S>> of(int state, int action, List<S> states) {
        long[] sorted = index();
        int found = Arrays.binarySearch(sorted, (long) state << 32);
        for (int k = found < 0 ? ~found : found; k < sorted.length && sorted[k] >> 32 == state; k++) {
            long choice = CHOICE * (long) (int) sorted[k];
            if (choices.get(choice + 1) == action) {
                List<Payout<S>> payouts = new ArrayList<>();
                for (long at = choice == 0 ? 0 : choices.get(choice - 1); at < choices.get(choice + 2); at += OUTCOME) {
                    payouts.add(payout(at, states));
                }
                return Collections.unmodifiableList(payouts);
            }
        }
        return List.of();
    }

    private <S> Payout<S> payout(long at, List<S> states) {
        int code = (int) outcomes.get(at);
        int to = (code < 0 ? ~code : code) - 1;
        S state = to == IndexedBuilder.NOWHERE ? null : states.get(number(to));
        return new Payout<>(
                new Outcome<>(state, longBitsToDouble(outcomes.get(at + 1)), code < 0),
                longBitsToDouble(outcomes.get(at + 2)));
    }

    private synchronized long[] index() {
        if (index == null) {
            index = IntStream.range(0, (int) (choices.size() / CHOICE))
                    .mapToLong(choice -> (long) number((int) choices.get(CHOICE * (long) choice)) << 32 | choice)
                    .sorted()
                    .toArray();
        }
        return index;
    }

    private int number(int state) {
        return numbers == null ? state : numbers[state];
    }

    private void resize(int length) {
        next = Arrays.copyOf(next, length);
        probability = Arrays.copyOf(probability, length);
        reward = Arrays.copyOf(reward, length);
    }
}
