package dev.howard.store;

import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.sparse.Endings;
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
public final class OutcomeRewards {
    private static final int MAX_OUTCOMES = 1 << 21;

    /** A kept choice, which owns the outcomes from one number up to another. */
    private record Kept(int state, int action, int from, int to) implements Comparable<Kept> {
        @Override
        public int compareTo(Kept other) {
            return state != other.state ? Integer.compare(state, other.state) : Integer.compare(action, other.action);
        }
    }

    private List<Kept> choices = new ArrayList<>();

    // The outcomes of the kept choices, and from `open` on those of the open one. A column is a state, or the code of
    // an ending.
    private int[] column = new int[0];
    private double[] probability = new double[0];
    private double[] reward = new double[0];
    private int open;
    private int size;

    private boolean complete = true;
    private boolean sorted;
    private int @Nullable [] numbers;

    /** Drops the outcomes of the last choice, unless it was kept. */
    void open() {
        size = open;
    }

    void add(int next, double chance, double amount) {
        if (!complete || size == MAX_OUTCOMES) {
            return;
        }
        if (size == column.length) {
            resize(Math.max(16, 2 * size));
        }
        column[size] = next;
        probability[size] = chance;
        reward[size++] = amount;
    }

    /** Keeps the open choice, whose probabilities sum to {@code total} and which earns {@code certain} besides. */
    void keep(int state, int action, int count, double total, double certain) {
        if (complete && size - open == count) {
            choices.add(new Kept(state, action, open, size));
            for (; open < size; open++) {
                probability[open] /= total;
                reward[open] += certain;
            }
        } else if (complete) {
            forget();
        }
    }

    /** Keeps none, now or later. */
    void forget() {
        complete = false;
        choices = List.of();
        resize(0);
    }

    /** The new numbers are applied only if the outcomes are asked for, which most solves never do. */
    void renumber(int[] newNumbers) {
        numbers = choices.isEmpty() ? null : newNumbers;
    }

    /** Whether no choice had a reward that depends on the outcome. */
    public boolean isEmpty() {
        return complete && choices.isEmpty();
    }

    public boolean isComplete() {
        return complete;
    }

    /** None if the choice has one reward for all outcomes, or the limit was passed. */
    public <S> List<Payout<S>> of(int state, int action, List<S> states) {
        int found = Collections.binarySearch(sorted(), new Kept(state, action, 0, 0));
        if (found < 0) {
            return List.of();
        }
        return IntStream.range(choices.get(found).from, choices.get(found).to)
                .mapToObj(k -> {
                    S next = column[k] == Endings.NOWHERE ? null : states.get(number(Endings.entered(column[k])));
                    return new Payout<S>(new Outcome<>(next, probability[k], column[k] < 0), reward[k]);
                })
                .toList();
    }

    private synchronized List<Kept> sorted() {
        if (!sorted) {
            choices = choices.stream()
                    .map(kept -> new Kept(number(kept.state), kept.action, kept.from, kept.to))
                    .sorted()
                    .toList();
            sorted = true;
        }
        return choices;
    }

    private int number(int state) {
        return numbers == null ? state : numbers[state];
    }

    private void resize(int length) {
        column = Arrays.copyOf(column, length);
        probability = Arrays.copyOf(probability, length);
        reward = Arrays.copyOf(reward, length);
    }
}
