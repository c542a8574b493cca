package dev.howard.spark;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that each JVM makes for itself, at most once if this is broadcast. */
final class PerJvm<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Factory<T> factory;
    private transient @Nullable T value;

    @FunctionalInterface
    interface Factory<T> extends Supplier<T>, Serializable {}

    PerJvm(Factory<T> factory) {
        this.factory = factory;
    }

    synchronized T get() {
        if (value == null) {
            value = factory.get();
        }
        return value;
    }
}
