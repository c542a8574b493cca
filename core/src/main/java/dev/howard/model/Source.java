package dev.howard.model;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the transitions of a model when they are needed. */
interface Source<A> {
    /** Those of the states from one number up to another. Any number of threads may call it. */
    Stored.Part<A> part(int from, int to);

    /** All of them, or null if they would take more than so many bytes. */
    @Nullable
    Stored<A> whole(long bytes);

    default <B> Source<B> renamed(Function<? super A, ? extends B> name) {
        Source<A> source = this;
        return new Source<>() {
            @Override
            public Stored.Part<B> part(int from, int to) {
                Stored.Part<A> part = source.part(from, to);
                return new Stored.Part<>(part.stored().renamed(name), part.window());
            }

            @Override
            public @Nullable Stored<B> whole(long bytes) {
                Stored<A> whole = source.whole(bytes);
                return whole == null ? null : whole.renamed(name);
            }
        };
    }
}
