package dev.howard.spark;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that each JVM makes for itself, at most once if this is broadcast. */
final class Once<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Maker<T> maker;
    private transient @Nullable T value;

    @FunctionalInterface
    interface Maker<T> extends Supplier<T>, Serializable {}

    Once(Maker<T> maker) {
        this.maker = maker;
    }

    synchronized T get() {
        if (value == null) {
            value = maker.get();
        }
        return value;
    }
}
