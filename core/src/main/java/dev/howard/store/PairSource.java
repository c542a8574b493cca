package dev.howard.store;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the transitions of a model when they are needed. */
public interface PairSource<A> {
    /** Those of the states from one number up to another. Any number of threads may call it. */
    PairTable.Part<A> part(int from, int to);

    /** All of them, or null if they would take more than so many bytes. */
    @Nullable
    PairTable<A> whole(long bytes);

    default <B> PairSource<B> renamed(Function<? super A, ? extends B> name) {
        PairSource<A> source = this;
        return new PairSource<>() {
            @Override
            public PairTable.Part<B> part(int from, int to) {
                PairTable.Part<A> part = source.part(from, to);
                return new PairTable.Part<>(part.stored().renamed(name), part.window());
            }

            @Override
            public @Nullable PairTable<B> whole(long bytes) {
                PairTable<A> whole = source.whole(bytes);
                return whole == null ? null : whole.renamed(name);
            }
        };
    }
}
