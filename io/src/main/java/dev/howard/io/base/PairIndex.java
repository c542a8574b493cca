package dev.howard.io.base;

import dev.howard.sparse.Slots;
import java.util.Arrays;

/** Numbers pairs of integers as they first appear. */
public final class PairIndex {
    private long[] keys = new long[16];
    private int size;

    /** Open addressing. A slot holds a pair's hash, and its number plus 1. */
    private long[] table = new long[16];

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
        return (int) table[slot(key(first, second))] - 1;
    }

    /** The number of a pair, which is added if it is new. */
    public int add(int first, int second) {
        long key = key(first, second);
        int slot = slot(key);
        if (table[slot] != 0) {
            return (int) table[slot] - 1;
        }
        keys = size < keys.length ? keys : Arrays.copyOf(keys, 2 * size);
        keys[size++] = key;
        table[slot] = (long) hash(key) << 32 | size;
        table = size > table.length / 2 ? Slots.doubled(table) : table;
        return size - 1;
    }

    private int slot(long key) {
        int hash = hash(key);
        int slot = hash & (table.length - 1);
        while (table[slot] != 0 && ((int) (table[slot] >>> 32) != hash || keys[(int) table[slot] - 1] != key)) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    private static long key(int first, int second) {
        return (long) first << 32 | Integer.toUnsignedLong(second);
    }

    private static int hash(long key) {
        return (int) (((key ^ key >>> 29) * 0x9E3779B97F4A7C15L) >>> 32);
    }
}
