package dev.howard.iterate;

import dev.howard.sparse.Choices;
import dev.howard.graph.Flags;
import java.util.stream.IntStream;

/**
 * Hurries a border between two actions that moves by a few states in each round, as that of a region of stopping does. The states beyond
 * those that changed take the same action, on a guess. The distance doubles until an improvement takes such a guess back.
 */
final class Gallop {
    /** The rounds with few changes before it begins. */
    private static final int PATIENCE = 6;

    /** After so many guesses were taken back it stops, so that the iteration ends. */
    private static final int MOST_OVERSHOOTS = 24;

    private final Choices choices;
    private final int[] policy;

    /** The policy that was last evaluated, and the states in which that was a guess. */
    private int[] last = {};

    private boolean[] guessed = {};
    private int slowRounds;
    private int overshoots;
    private int distance = 8;

    /** It changes the policy in place. */
    Gallop(Choices choices, int[] policy) {
        this.choices = choices;
        this.policy = policy;
    }

    /** Is called before each evaluation. Returns whether it has guessed. */
    boolean extend(long changed) {
        slowRounds += changed > 0 && changed < choices.states / 100 ? 1 : 0;
        if (slowRounds < PATIENCE || overshoots >= MOST_OVERSHOOTS || changed == 0) { return false; }
        if (last.length > 0) {
            boolean overshot = IntStream.range(0, guessed.length).anyMatch(state -> guessed[state] && policy[state] != last[state]);
            overshoots += overshot ? 1 : 0;
            distance = Math.clamp(overshot ? distance / 4 : 2L * distance, 1, choices.states);
            guessed = overshot ? new boolean[0] : spread();
        }
        last = policy.clone();
return Flags.first(guessed) >= 0; }

    /** Searches forwards from the states that changed, by their new pairs. Returns those whose action it guesses. */
    private boolean[] spread() {
        boolean[] met = Flags.where(policy.length, state -> policy[state] != last[state]);
        boolean[] found = new boolean[policy.length];
        int[] queue = new int[policy.length];
        int tail = Flags.list(met, queue);
        for (int head = 0, step = 0; step < distance && head < tail; step++) {
            for (int end = tail; head < end; head++) {
                int pair = policy[queue[head]];
                int action = pair - choices.firstPair[queue[head]];
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    int next = choices.rows.column[k];
                    if (!met[next] && action < choices.actions(next) && policy[next] != choices.firstPair[next] + action) {
                        met[next] = found[next] = true;
                        policy[next] = choices.firstPair[next] + action;
                        queue[tail++] = next;
                    }
                }
            }
        }
        return found;
    }
}
