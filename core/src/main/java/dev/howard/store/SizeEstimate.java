package dev.howard.store;

import dev.howard.model.Mdp;
import dev.howard.sparse.Choices;
import dev.howard.sparse.WorkerPool;

/**
 * What a model would take in memory, judged from a sample of its states.
 *
 * @param states how many it has
 * @param bytes for all transitions, if no rows were shared
 * @param actions of a state, on average
 */
public record SizeEstimate(int states, double bytes, double actions) {
    private static final int MAX_SAMPLED_STATES = 64;

    /** Larger blocks are no faster to solve, and slower to make. */
    private static final long MAX_BLOCK_BYTES = 1L << 28;

    /** Takes the sample. */
    public static SizeEstimate of(Mdp<?, ?> mdp) {
        int states = mdp.states().size();
        int sample = Math.min(MAX_SAMPLED_STATES, states);
        double pairs = 0;
        double transitions = 0;
        for (int k = 0; k < sample; k++) {
            // Even steps could keep hitting the same value of a variable.
            int from = WorkerPool.cut(states, k, sample);
            int state = from + (int) ((k * 0x9E3779B9L & 0x7FFFFFFF) % (WorkerPool.cut(states, k + 1, sample) - from));
            Choices choices =
                    IndexedMdp.of(mdp).block(state, state + 1).window().choices();
            pairs += choices.pairs();
            transitions += (double) choices.transitions();
        }
        return new SizeEstimate(states, (12 * transitions + 24 * pairs + 8 * sample) / sample * states, pairs / sample);
    }

    /** Into how many blocks to cut the states, so that each takes about so many bytes or fewer. */
    public int blocks(long each) {
        return (int) Math.min(states, Math.ceil(bytes / Math.max(1, Math.min(each, MAX_BLOCK_BYTES))));
    }
}
