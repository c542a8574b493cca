package dev.howard.language.explore;

import dev.howard.model.ModelException;
import dev.howard.sparse.RowSorter;
import dev.howard.sparse.RowsBuilder;
import java.util.Arrays;

/** The choices of some consecutive states, as one thread finds them. It is used again for the next ones. */
final class Recording {
    private static final int MAX_OUTCOMES_OF_A_STATE = 20_000_000;

    private final int width;
    private final int rewards;
    private final boolean intervals;
    private final RowSorter sorter = new RowSorter();

    int choices;
    int outcomes;

    // By choice. It has one number for each reward, and then its rate.
    int[] state = new int[64];
    int[] action = new int[64];
    int[] end = new int[64];
    double[] numbers;

    // By outcome. A state that has no number yet has -1.
    long[] words;
    int[] hash = new int[64];
    int[] next = new int[64];
    double[] low = new double[64];
    double[] high;

    /** The outcomes before this one have been looked up, and those before that one numbered. */
    private int known;

    private int numbered;
    private int named;
    private int firstOfState;

    Recording(Machine machine) {
        width = machine.packing.width;
        rewards = machine.plan.rewards().size();
        intervals = machine.intervals;
        numbers = new double[64 * (rewards + 1)];
        words = new long[64 * width];
        high = new double[intervals ? 64 : 0];
    }

    void clear() {
        choices = outcomes = known = numbered = named = 0;
    }

    void beginState() {
        firstOfState = outcomes;
    }

    /** Where the open choice begins. */
    int begin() {
        return choices == 0 ? 0 : end[choices - 1];
    }

    void add(long[] packed, int at, double least, double most) {
        if (outcomes == next.length) {
            growOutcomes();
        }
        for (int k = 0; k < width; k++) {
            words[outcomes * width + k] = packed[at + k];
        }
        if (intervals) {
            high[outcomes] = most;
        }
        low[outcomes++] = least;
    }

    private void growOutcomes() {
        ModelException.require(
                outcomes - firstOfState < MAX_OUTCOMES_OF_A_STATE && 2L * outcomes * width < RowsBuilder.MAX_ENTRIES,
                "one state has over 20 million outcomes, or its neighbours have too many to hold; make the model smaller");
        words = Arrays.copyOf(words, 2 * outcomes * width);
        hash = Arrays.copyOf(hash, 2 * outcomes);
        next = Arrays.copyOf(next, 2 * outcomes);
        low = Arrays.copyOf(low, 2 * outcomes);
        high = intervals ? Arrays.copyOf(high, 2 * outcomes) : high;
    }

    /** That of the weights from some outcome on. */
    double sum(int from) {
        double sum = 0;
        for (int k = from; k < outcomes; k++) {
            sum += low[k];
        }
        return sum;
    }

    /** Closes the open choice, and divides its weights by their rate. {@code earned} begins with its rewards. */
    void close(int ofState, int name, double[] earned, double rate) {
        if (choices == state.length) {
            state = Arrays.copyOf(state, 2 * choices);
            action = Arrays.copyOf(action, 2 * choices);
            end = Arrays.copyOf(end, 2 * choices);
            numbers = Arrays.copyOf(numbers, 2 * choices * (rewards + 1));
        }
        for (int k = 0; k < rewards; k++) {
            numbers[choices * (rewards + 1) + k] = earned[k];
        }
        numbers[choices * (rewards + 1) + rewards] = rate;
        for (int k = begin(); k < outcomes && rate != 1; k++) {
            low[k] = Math.max(low[k] / rate, Double.MIN_VALUE);
        }
        state[choices] = ofState;
        action[choices] = name;
        end[choices++] = outcomes;
    }

    /** Finds the numbers of the next states that have one, in passes whose waits for memory overlap. */
    void lookUp(PackedStates states) {
        for (int k = known; k < outcomes; k++) {
            hash[k] = states.hash(words, k * width);
            next[k] = states.guess(hash[k]);
        }
        for (int k = known; k < outcomes; k++) {
            if (next[k] >= 0 && !states.is(next[k], words, k * width)) {
                next[k] = states.find(words, k * width, hash[k]);
            }
        }
        known = outcomes;
    }

    /** Numbers the rest, and the actions, on one thread. */
    void number(PackedStates states, ActionNames names) {
        for (; named < choices; named++) {
            action[named] = names.number(state[named], action[named]);
        }
        for (; numbered < outcomes; numbered++) {
            if (next[numbered] < 0) {
                next[numbered] = states.add(words, numbered * width, hash[numbered]);
            }
        }
    }

    /** A copy that takes no more room than it needs. */
    Chunk seal(boolean timed) {
        if (!intervals) {
            tidy();
        }
        double[][] columns = new double[rewards + (timed ? 1 : 0)][choices];
        for (int column = 0; column < columns.length; column++) {
            for (int choice = 0; choice < choices; choice++) {
                columns[column][choice] = numbers[choice * (rewards + 1) + column];
            }
        }
        return new Chunk(
                Arrays.copyOf(state, choices),
                Arrays.copyOf(action, choices),
                Arrays.copyOf(end, choices),
                columns,
                Arrays.copyOf(next, outcomes),
                Arrays.copyOf(low, outcomes),
                Arrays.copyOf(high, intervals ? outcomes : 0));
    }

    /** Gives each choice one outcome for each next state, in their order, so that the builder can take it as it is. */
    private void tidy() {
        outcomes = 0;
        for (int choice = 0, from = 0; choice < choices; choice++) {
            int to = end[choice] - from > 1 ? sorter.tidy(next, low, from, end[choice]) : end[choice];
            for (int k = from; k < to; k++) {
                next[outcomes] = next[k];
                low[outcomes++] = low[k];
            }
            from = end[choice];
            end[choice] = outcomes;
        }
    }

    /**
     * Some choices, and their outcomes.
     *
     * @param columns by choice, each reward and then, in continuous time, the rate
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chunk(int[] state, int[] action, int[] end, double[][] columns, int[] next, double[] low, double[] high) {
        int begin(int choice) {
            return choice == 0 ? 0 : end[choice - 1];
        }
    }
}
