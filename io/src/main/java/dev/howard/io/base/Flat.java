package dev.howard.io.base;

import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A model as formats without terminal states or transitions need it. A terminal state loops at no reward, and terminal
 * transitions lead to one more state that does.
 */
public final class Flat {
    public final Mdp<String, String> mdp;
    public final int states;
    public final long choices;
    public final long transitions;
    private final Choices source;

    /** One choice. Its pair is -1 if it is an added loop. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Choice(int state, int index, int pair, double reward, int[] next, double[] probability) {}

    public Flat(Mdp<String, String> mdp) {
        this.mdp = mdp;
        source = mdp.choices();
        states = source.states + (source.rows.hasExits() ? 1 : 0);
        long loops = IntStream.range(0, states).filter(this::loops).count();
        choices = source.pairs() + loops;
        transitions = loops + Arrays.stream(source.row).mapToLong(this::length).sum();
    }

    public int choicesOf(int state) {
        return loops(state) ? 1 : source.firstPair[state + 1] - source.firstPair[state];
    }

    public void forEach(Output.Writing<Choice> action) throws IOException {
        for (int state = 0; state < states; state++) {
            for (int index = 0; index < choicesOf(state); index++) {
                action.to(
                        loops(state)
                                ? new Choice(state, 0, -1, 0, new int[] {state}, new double[] {1})
                                : choice(state, index));
            }
        }
    }

    /** Packs where each choice's transitions start, and where the last ends. */
    public void packStarts(Packer to) throws IOException {
        long[] start = {0};
        forEach(choice -> {
            to.putLong(start[0]);
            start[0] += choice.next.length;
        });
        to.putLong(start[0]);
    }

    public void packRewards(Packer to) throws IOException {
        forEach(choice -> to.putDouble(choice.reward));
    }

    public void packNext(Packer to) throws IOException {
        forEach(choice -> {
            for (int next : choice.next) {
                to.putLong(next);
            }
        });
    }

    public void packProbabilities(Packer to) throws IOException {
        forEach(choice -> {
            for (double probability : choice.probability) {
                to.putDouble(probability);
            }
        });
    }

    /** The labels, with state 0 as the start if the model names none. */
    public Map<String, BitSet> labels() {
        Map<String, BitSet> labels = new LinkedHashMap<>();
        labels.put(Mdp.START, BitSet.valueOf(new long[] {1}));
        mdp.labels().forEach(name -> labels.put(name, mdp.select(name)));
        return labels;
    }

    private Choice choice(int state, int index) {
        int pair = source.firstPair[state] + index;
        int row = source.row[pair];
        Rows rows = source.rows;
        int[] next = Arrays.copyOfRange(rows.column, rows.start[row], rows.start[row] + length(row));
        double[] probability = Arrays.copyOfRange(rows.probability, rows.start[row], rows.start[row] + length(row));
        if (rows.exit(row) > 0) {
            next[next.length - 1] = source.states;
            probability[next.length - 1] = rows.exit(row);
        }
        return new Choice(state, index, pair, source.reward[pair], next, probability);
    }

    private boolean loops(int state) {
        return state == source.states || source.isTerminal(state);
    }

    private int length(int row) {
        return source.rows.length(row) + (source.rows.exit(row) > 0 ? 1 : 0);
    }
}
