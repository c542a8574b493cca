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
 * A list that makes its items on demand. One of distinct states or actions also finds them in constant time.
 *
 * @param <T> the type of its items
 */
public final class IndexedList<T extends @Nullable Object> extends AbstractList<T> implements RandomAccess {
    private final IntSupplier size;
    private final IntFunction<T> item;
    private final @Nullable ToIntFunction<Object> place;

    /** {@code place} is the inverse of {@code item}, and may give any number out of range for any other object. Without it, the list is searched. */
    public IndexedList(IntSupplier size, IntFunction<T> item, @Nullable ToIntFunction<Object> place) {
        this.size = size;
        this.item = item;
        this.place = place;
    }

    /** So many items, which need not be distinct. */
    public static <T extends @Nullable Object> List<T> of(int count, IntFunction<T> item) {
        return new IndexedList<>(() -> count, item, null);
    }

    /** The numbers from 0 up to a count. */
    public static List<Integer> numbers(int count) {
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
        if (place == null) {
            return super.indexOf(wanted);
        }
        int index = wanted == null ? -1 : place.applyAsInt(wanted);
        return index >= 0 && index < size() ? index : -1;
    }

    @Override
    public boolean contains(@Nullable Object wanted) {
        return indexOf(wanted) >= 0;
    }
}
