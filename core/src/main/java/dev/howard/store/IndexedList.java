package dev.howard.store;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A list of distinct states or actions that makes its items on demand and finds them in constant time.
 *
 * @param <T> the type of its items
 */
public final class IndexedList<T> extends AbstractList<T> implements RandomAccess {
    private final IntSupplier size;
    private final IntFunction<T> item;
    private final ToIntFunction<Object> place;

    /** {@code place} is the inverse of {@code item}, and may give any number out of range for a stranger. */
    public IndexedList(IntSupplier size, IntFunction<T> item, ToIntFunction<Object> place) {
        this.size = size;
        this.item = item;
        this.place = place;
    }

    /** The numbers from 0 up to a count. */
    static List<Integer> numbers(int count) {
        return new IndexedList<>(() -> count, index -> index, item -> item instanceof Integer number ? number : -1);
    }

    @Override
    public int size() {
        return size.getAsInt();
    }

    @Override
    public T get(int index) {
        return item.apply(Objects.checkIndex(index, size()));
    }

    @Override
    public int indexOf(@Nullable Object wanted) {
        int index = wanted == null ? -1 : place.applyAsInt(wanted);
        return index >= 0 && index < size() ? index : -1;
    }

    @Override
    public boolean contains(@Nullable Object wanted) {
        return indexOf(wanted) >= 0;
    }
}
