package dev.howard.io.base;

import dev.howard.sparse.HashIndex;
import java.util.Arrays;

/** Numbers pairs of integers as they first appear. */
public final class PairIndex {
    private long[] keys = new long[16];
    private int size;

    private final HashIndex table = new HashIndex();

    public int size() {
        return size;
    }

    public int first(int number) {
        return (int) (keys[number] >> 32);
    }

    public int second(int number) {
        return (int) keys[number];
    }

    /** The number of a pair, or -1. */
    public int find(int first, int second) {
        long key = key(first, second);
        int hash = HashIndex.hash(key);
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            if (keys[table.number(slot)] == key) {
                return table.number(slot);
            }
        }
        return -1;
    }

    /** The number of a pair, which is added if it is new. */
    public int add(int first, int second) {
        int known = find(first, second);
        if (known >= 0) {
            return known;
        }
        keys = size < keys.length ? keys : Arrays.copyOf(keys, 2 * size);
        keys[size] = key(first, second);
        table.add(HashIndex.hash(keys[size]), size);
        return size++;
    }

    private static long key(int first, int second) {
        return (long) first << 32 | Integer.toUnsignedLong(second);
    }
}
