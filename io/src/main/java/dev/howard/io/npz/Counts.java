package dev.howard.io.npz;

import dev.howard.model.ModelException;
import java.util.concurrent.atomic.AtomicInteger;

/** How many states and actions the pairs that were read so far call for. Many threads may add to it. */
final class Counts {
    /** Far above real use. It keeps a list of all actions affordable. */
    static final int MAX_ACTIONS = 100_000_000;

    private final AtomicInteger states = new AtomicInteger();
    private final AtomicInteger actions = new AtomicInteger();

    int states() {
        return states.get();
    }

    int actions() {
        return actions.get();
    }

    void atLeast(int stateCount, int actionCount) {
        raise(states, stateCount);
        raise(actions, actionCount);
    }

    /** Refuses a pair whose state or action is no number of one. */
    static void check(long pair, long state, long action) {
        if (state < 0 || state >= Integer.MAX_VALUE || action < 0 || action >= MAX_ACTIONS) {
            throw new ModelException("pair " + pair + ": s_indices must hold whole numbers from 0 and below 2^31, and"
                    + " a_indices such numbers below " + MAX_ACTIONS);
        }
    }

    /** A write would make all threads wait for each other, so it looks first. */
    private static void raise(AtomicInteger count, int least) {
        for (int now = count.get(); now < least && !count.compareAndSet(now, least); ) {
            now = count.get();
        }
    }
}
