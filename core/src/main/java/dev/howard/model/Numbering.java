package dev.howard.model;

import dev.howard.kernel.Slots;
import java.util.ArrayList;
import java.util.List;

/** Numbers objects as they first appear. Many threads may {@link #find} while none adds. */
final class Numbering<T> {
    private final List<T> items = new ArrayList<>();

    /** Open addressing. A slot holds an item's hash, and its number plus 1. */
    private long[] table = new long[16];

    int size() {
        return items.size();
    }

    T get(int number) {
        return items.get(number);
    }

    /** The items, now and later. */
    List<T> list() {
        return new View<>(items::size, items::get, this::find);
    }

    /** The number of an item, or -1. */
    int find(Object item) {
        return (int) table[slot(item, Hashes.of(item))] - 1;
    }

    /** The number of an item, which is added if it is new. */
    int add(T item) {
        int hash = Hashes.of(item);
        int slot = slot(item, hash);
        if (table[slot] != 0) {
            return (int) table[slot] - 1;
        }
        if (item.getClass().isArray()) {
            throw new ModelException("an array cannot be a state or an action, since no two arrays are equal;"
                    + " use a record of numbers, or a List");
        }
        items.add(item);
        table[slot] = (long) hash << 32 | items.size();
        if (items.size() > table.length / 2) {
            table = Slots.doubled(table);
        }
        return items.size() - 1;
    }

    private int slot(Object item, int hash) {
        int slot = hash & (table.length - 1);
        while (table[slot] != 0
                && ((int) (table[slot] >>> 32) != hash || !item.equals(items.get((int) table[slot] - 1)))) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }
}
