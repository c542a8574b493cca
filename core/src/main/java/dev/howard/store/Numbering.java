package dev.howard.store;

import dev.howard.model.ModelException;
import dev.howard.sparse.Slots;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers objects as they first appear. Many threads may {@link #find} while none adds. */
public final class Numbering<T> {
    private final List<T> items = new ArrayList<>();

    /** Open addressing. A slot holds an item's hash, and its number plus 1. */
    private long[] table = new long[16];

    /** All items, if they are known ahead. */
    private final @Nullable List<T> given;

    private volatile boolean closed;

    public Numbering() {
        given = null;
    }

    /** A numbering that is complete from the start. */
    public Numbering(List<T> all) {
        given = all;
        closed = true;
    }

    public int size() {
        return given != null ? given.size() : items.size();
    }

    public T get(int number) {
        return given != null ? given.get(number) : items.get(number);
    }

    /** Takes no more items. Then any number of threads may use it. */
    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }

    /** The items, now and later. */
    public List<T> list() {
        return given != null ? given : new IndexedList<>(items::size, items::get, this::find);
    }

    /** The number of an item, or -1. */
    int find(Object item) {
        return given != null ? given.indexOf(item) : (int) table[slot(item, StateHashes.of(item))] - 1;
    }

    /** The number of an item, which is added if it is new. */
    public int add(T item) {
        int hash = StateHashes.of(item);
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
