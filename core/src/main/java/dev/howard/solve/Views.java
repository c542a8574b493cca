package dev.howard.solve;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list whose items are made when they are asked for. */
final class Views<T extends @Nullable Object> extends AbstractList<T> implements RandomAccess {
    private final int size;
    private final IntFunction<T> item;

    private Views(int size, IntFunction<T> item) {
        this.size = size;
        this.item = item;
    }

    static <T extends @Nullable Object> List<T> of(int size, IntFunction<T> item) {
        return new Views<>(size, item);
    }

    @Override
    public T get(int index) {
        return item.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
