package dev.howard.io.npz;

import dev.howard.store.IndexedBuilder;
import dev.howard.store.PairFeed;
import dev.howard.store.ParallelBuild;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Pairs from NumPy's arrays. Those in memory are read on all cores, and those of a file once, in order. */
abstract class ArrayFeed implements PairFeed {
    abstract void read(int from, int to, IndexedBuilder<?, ?> builder) throws IOException;

    @Override
    public final void feed(int from, int to, IndexedBuilder<?, ?> builder) {
        try {
            read(from, to, builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives a builder all pairs. */
    final void readAll(boolean inMemory, long outcomes, IndexedBuilder<?, ?> builder) throws IOException {
        if (inMemory) {
            ParallelBuild.feed(this, builder);
        } else {
            builder.expect(pairs(), outcomes);
            read(0, pairs(), builder);
        }
    }
}
