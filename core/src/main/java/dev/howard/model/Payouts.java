package dev.howard.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of the choices whose reward depends on the outcome. Solving needs only expected rewards, but the spread of
 * a simulation needs these. They must not swell a large model, so beyond a limit none are kept.
 */
final class Payouts {
    static final int LIMIT = 1 << 21;

    /** By kept choice: its state, its action, and the end of its outcomes. */
    private final IntStream.Builder kept = IntStream.builder();

    private int[] next = new int[0];
    private boolean[] terminal = new boolean[0];
    private double[] probability = new double[0];
    private double[] reward = new double[0];
    private int closed;
    private int size;
    private boolean complete = true;
    private int @Nullable [] numbers;
    private @Nullable Map<Choice, Span> index;

    private record Choice(int state, int action) {}

    private record Span(int from, int to) {}

    /** Drops the outcomes of the last choice, unless it was kept. */
    void open() {
        size = closed;
    }

    void add(int nextState, boolean ends, double chance, double amount) {
        if (!complete || size == LIMIT) {
            return;
        }
        if (size == next.length) {
            resize(Math.max(16, 2 * size));
        }
        next[size] = nextState;
        terminal[size] = ends;
        probability[size] = chance;
        reward[size++] = amount;
    }

    /** Keeps the open choice, whose probabilities sum to {@code total} and which earns {@code certain} besides. */
    void keep(int state, int action, int outcomes, double total, double certain) {
        if (complete && size - closed < outcomes) {
            forget();
        }
        if (complete) {
            for (; closed < size; closed++) {
                probability[closed] /= total;
                reward[closed] += certain;
            }
            kept.add(state).add(action).add(closed);
        }
    }

    /** Keeps none, now or later. */
    void forget() {
        complete = false;
        size = closed = 0;
        resize(0);
    }

    void renumber(int[] newNumbers) {
        numbers = closed == 0 ? null : newNumbers;
    }

    boolean isComplete() {
        return complete;
    }

    /** None if the choice has one reward for all outcomes, or the limit was passed. */
    <S> List<Payout<S>> of(int state, int action, List<S> states) {
        Span span = complete ? index().get(new Choice(state, action)) : null;
        return span == null
                ? List.of()
                : IntStream.range(span.from, span.to)
                        .mapToObj(k -> new Payout<>(outcome(k, states), reward[k]))
                        .toList();
    }

    private <S> Outcome<S> outcome(int k, List<S> states) {
        S to = next[k] == IndexedBuilder.NOWHERE ? null : states.get(number(next[k]));
        return new Outcome<>(to, probability[k], terminal[k]);
    }

    private synchronized Map<Choice, Span> index() {
        if (index == null) {
            index = new HashMap<>();
            int[] triples = kept.build().toArray();
            for (int k = 0; k < triples.length; k += 3) {
                Span span = new Span(k == 0 ? 0 : triples[k - 1], triples[k + 2]);
                index.put(new Choice(number(triples[k]), triples[k + 1]), span);
            }
        }
        return index;
    }

    private int number(int state) {
        return numbers == null ? state : numbers[state];
    }

    private void resize(int length) {
        next = Arrays.copyOf(next, length);
        terminal = Arrays.copyOf(terminal, length);
        probability = Arrays.copyOf(probability, length);
        reward = Arrays.copyOf(reward, length);
    }
}
