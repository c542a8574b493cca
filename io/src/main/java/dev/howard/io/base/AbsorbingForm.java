package dev.howard.io.base;

import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A model as formats without terminal states or transitions need it. A terminal state loops at no reward, and terminal
 * transitions lead to one more state that does.
 */
public final class AbsorbingForm {
    public final Mdp<String, String> mdp;
    public final int states;
    public final long choices;
    public final long transitions;
    private final NumberedMdp source;

    /** One choice. Its pair is -1 if it is an added loop. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Choice(int state, int index, int pair, double reward, int[] next, double[] probability) {}

    public AbsorbingForm(Mdp<String, String> mdp) {
        this.mdp = mdp;
        source = mdp.numbered();
        int pairs = source.firstPair(source.states());
        states = source.states() + (hasTerminalTransitions(mdp) ? 1 : 0);
        long loops = IntStream.range(0, states).filter(this::loops).count();
        choices = pairs + loops;
        transitions = loops + IntStream.range(0, pairs).mapToLong(this::length).sum();
    }

    public static boolean hasTerminalTransitions(Mdp<?, ?> mdp) {
        NumberedMdp numbered = mdp.numbered();
        return IntStream.range(0, numbered.firstPair(numbered.states()))
                .anyMatch(pair -> numbered.steps(pair) < numbered.outcomes(pair));
    }

    public int choicesOf(int state) {
        return loops(state) ? 1 : source.firstPair(state + 1) - source.firstPair(state);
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
    public void packStarts(LittleEndianWriter to) throws IOException {
        long[] start = {0};
        forEach(choice -> {
            to.putLong(start[0]);
            start[0] += choice.next.length;
        });
        to.putLong(start[0]);
    }

    public void packRewards(LittleEndianWriter to) throws IOException {
        forEach(choice -> to.putDouble(choice.reward));
    }

    public void packNext(LittleEndianWriter to) throws IOException {
        forEach(choice -> {
            for (int next : choice.next) {
                to.putLong(next);
            }
        });
    }

    public void packProbabilities(LittleEndianWriter to) throws IOException {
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
        int pair = source.firstPair(state) + index;
        int steps = source.steps(pair);
        int[] next = new int[length(pair)];
        double[] probability = new double[next.length];
        for (int k = 0; k < source.outcomes(pair); k++) {
            next[Math.min(k, steps)] = k < steps ? source.next(pair, k) : source.states();
            probability[Math.min(k, steps)] += source.probability(pair, k);
        }
        return new Choice(state, index, pair, source.reward(pair), next, probability);
    }

    private boolean loops(int state) {
        return state == source.states() || source.firstPair(state) == source.firstPair(state + 1);
    }

    /** The terminal transitions of a pair become one. */
    private int length(int pair) {
        return Math.min(source.steps(pair) + 1, source.outcomes(pair));
    }
}
