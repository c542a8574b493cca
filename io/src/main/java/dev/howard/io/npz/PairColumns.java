package dev.howard.io.npz;

import dev.howard.io.base.Binary;

/** The arrays that have an entry for each pair. */
record PairColumns(int pairs, Binary state, Binary action, Binary reward) {
    /** Those of the pairs from a number on. */
    PairColumns from(int pair) {
        return new PairColumns(pairs - pair, state.from(pair), action.from(pair), reward.from(pair));
    }
}
