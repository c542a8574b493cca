package dev.howard.sparse;

import java.util.function.IntPredicate;

/**
 * Finds numbered items by their hashes, with open addressing and linear probing. The caller keeps the items. Many threads may
 * find while none adds.
 *
 * <p>The maps of fastutil and HPPC were measured in its place. They took twice as long to number states, a fifth longer to
 * share rows in a fresh JVM, and a sixth longer to start a small solve.
 */
public final class HashIndex {
    private static final int MAX_SLOTS = 1 << 30;

    /** A slot holds a hash in its high half and a number plus 1 in its low half, or else 0. At most half are in use. */
    private long[] slots = new long[16];

    private int size;

    /** Spreads a key over all bits. */
    public static int hash(long key) {
        return (int) (((key ^ key >>> 29) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    /** The number of an item that has this hash and passes the test, or -1. */
    public int find(int hash, IntPredicate isWanted) {
        int mask = slots.length - 1;
        for (int slot = hash & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
            int number = (int) slots[slot] - 1;
            if ((int) (slots[slot] >>> 32) == hash && isWanted.test(number)) {
                return number;
            }
        }
        return -1;
    }

    /** The number at which a search for this hash begins, or -1. It has no branch, so that many can wait for memory at once. */
    public int guess(int hash) {
        return (int) slots[hash & (slots.length - 1)] - 1;
    }

    /** Adds an item that is not yet here. */
    public void add(int hash, int number) {
        if (++size > slots.length / 2) {
            grow();
        }
        insert(slots, (long) hash << 32 | (number + 1));
    }

    public long bytes() {
        return 8L * slots.length;
    }

    private void grow() {
        if (slots.length == MAX_SLOTS) {
            throw new OutOfMemoryError("a stored model holds at most 2^29 labelled states or distinct rows");
        }
        long[] larger = new long[2 * slots.length];
        for (long entry : slots) {
            if (entry != 0) {
                insert(larger, entry);
            }
        }
        slots = larger;
    }

    private static void insert(long[] slots, long entry) {
        int slot = (int) (entry >>> 32) & (slots.length - 1);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }
}
