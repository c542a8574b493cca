package dev.howard.sparse;

/**
 * Finds numbered items by their hashes, with open addressing and linear probing. The caller keeps the items, and compares
 * those that have the wanted hash: a lambda for that is slower until it is compiled. Many threads may search while none adds.
 *
 * <p>The maps of fastutil and HPPC take about twice as long to number states, a fifth longer to share rows in a fresh JVM,
 * and a sixth longer to start a small solve.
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

    /** The first slot that holds an item with this hash, or -1. */
    public int first(int hash) {
        return search(hash, hash);
    }

    /** The next such slot, or -1. */
    public int next(int slot, int hash) {
        return search(slot + 1, hash);
    }

    /** The number of the item in a slot. */
    public int number(int slot) {
        return (int) slots[slot] - 1;
    }

    /** The number at which a search for this hash begins, or -1. It has no branch, so that many can wait for memory at once. */
    public int guess(int hash) {
        return number(hash & (slots.length - 1));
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

    private int search(int from, int hash) {
        int mask = slots.length - 1;
        for (int slot = from & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
            if ((int) (slots[slot] >>> 32) == hash) {
                return slot;
            }
        }
        return -1;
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
