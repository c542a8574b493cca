package dev.howard.store;

import dev.howard.model.ModelException;
import dev.howard.sparse.HashIndex;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers objects as they first appear. Many threads may {@link #find} while none adds. */
public final class Numbering<T> {
    private final List<T> items = new ArrayList<>();

    private final HashIndex table = new HashIndex();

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

    /** A copy of some new names that finds each in constant time. {@code kind} says what they name, in the plural. */
    public static <T> List<T> distinct(List<? extends T> names, String kind) {
        Numbering<T> numbering = new Numbering<>();
        for (T name : names) {
            if (numbering.size() != numbering.add(name)) {
                throw new ModelException(
                        "two " + kind + " are both written '" + name + "'; give them names that tell them apart");
            }
        }
        return numbering.list();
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
        return given != null ? given.indexOf(item) : find(item, StateHashes.of(item));
    }

    /** The number of an item, which is added if it is new. */
    public int add(T item) {
        int hash = StateHashes.of(item);
        int known = find(item, hash);
        if (known >= 0) {
            return known;
        }
        if (item.getClass().isArray()) {
            throw new ModelException("an array cannot be a state or an action, since no two arrays are equal;"
                    + " use a record of numbers, or a List");
        }
        table.add(hash, items.size());
        items.add(item);
        return items.size() - 1;
    }

    private int find(Object item, int hash) {
        for (int slot = table.first(hash); slot >= 0; slot = table.next(slot, hash)) {
            if (item.equals(items.get(table.number(slot)))) {
                return table.number(slot);
            }
        }
        return -1;
    }
}
