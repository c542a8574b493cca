package dev.howard.language.explore;

import dev.howard.io.text.Wording;
import dev.howard.model.ModelException;
import dev.howard.sparse.HashIndex;
import dev.howard.sparse.RowsBuilder;
import java.util.Arrays;

/** Numbers packed states. Any number of threads may look states up while none is added. */
final class PackedStates {
    final int width;
    long[] words;
    int size;
    private final int most;
    private final HashIndex table = new HashIndex();

    PackedStates(int width, int most) {
        this.width = width;
        this.most = Math.min(most, RowsBuilder.MAX_ENTRIES / width);
        words = new long[16 * width];
    }

    int hash(long[] state, int at) {
        long key = state[at];
        for (int k = 1; k < width; k++) {
            key = Long.rotateLeft(key * 0x9E3779B97F4A7C15L, 29) + state[at + k];
        }
        return HashIndex.hash(key);
    }

    /** Where the search begins: a number, or -1. It has no branch, so that many can wait for memory at once. */
    int guess(int hash) {
        return table.guess(hash);
    }

    boolean is(int number, long[] state, int at) {
        long difference = 0;
        for (int k = 0; k < width; k++) {
            difference |= words[number * width + k] ^ state[at + k];
        }
        return difference == 0;
    }

    /** Its number, or -1. */
    int find(long[] state, int at, int hash) {
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            if (is(table.number(slot), state, at)) {
                return table.number(slot);
            }
        }
        return -1;
    }

    /** Its number, which is the next one if it is new. */
    int add(long[] state, int at, int hash) {
        int known = find(state, at, hash);
        if (known >= 0) {
            return known;
        }
        if (size == most) {
            throw new ModelException("the model has more than " + Wording.count(most, "state")
                    + ". If they do end, allow more with --max-states; if not, bound the variable that grows");
        }
        if (size * width == words.length) {
            words = Arrays.copyOf(words, width * (int) Math.min(most, 2L * size));
        }
        System.arraycopy(state, at, words, size * width, width);
        table.add(hash, size);
        return size++;
    }
}
