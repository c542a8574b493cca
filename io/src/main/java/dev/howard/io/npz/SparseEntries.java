package dev.howard.io.npz;

import dev.howard.io.base.Binary;
import dev.howard.io.base.ReadAhead;
import dev.howard.io.npz.NamedArrays.Array;
import dev.howard.model.ModelException;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.util.Objects;

/** The entries of a sparse matrix, which are most of a file. They are read and checked ahead, a chunk at a time. */
final class SparseEntries implements AutoCloseable {
    private static final int ENTRIES_PER_CHUNK = 1 << 15;

    private final Array indices;
    private final Binary data;
    private final ReadAhead<Chunk> chunks;
    private long loaded;
    private Chunk chunk = new Chunk(0);
    private int at;
    private int states;

    private static final class Chunk {
        final int[] next;
        final double[] probability;
        int size;
        int states;

        Chunk(int capacity) {
            next = new int[capacity];
            probability = new double[capacity];
        }
    }

    SparseEntries(Array indices, Binary data) {
        this.indices = indices;
        this.data = data;
        this.chunks = new ReadAhead<>(() -> new Chunk((int) Math.min(ENTRIES_PER_CHUNK, indices.size())), this::load);
    }

    /** How many states the entries so far call for. */
    int states() {
        return states;
    }

    /** Moves past so many entries, which must exist, and gives them to the builder if they are wanted. */
    void pass(long count, boolean wanted, IndexedBuilder<?, ?> builder) throws IOException {
        for (long left = count; left > 0; ) {
            if (at == chunk.size) {
                chunk = Objects.requireNonNull(chunks.next());
                states = Math.max(states, chunk.states);
                at = 0;
            }
            int run = (int) Math.min(left, chunk.size - at);
            if (wanted) {
                builder.outcomes(chunk.next, chunk.probability, at, at + run, data.places());
            }
            at += run;
            left -= run;
        }
    }

    private boolean load(Chunk into) throws IOException {
        into.size = 0;
        int size = (int) Math.min(ENTRIES_PER_CHUNK, indices.size() - loaded);
        indices.values().indices(into.next, size);
        data.doubles(into.probability, size);
        into.states = statesOf(into.next, size);
        if (into.states < 0) {
            throw new ModelException("indices must hold whole numbers from 0 and below 2^31; one of the " + size
                    + " from indices[" + loaded + "] on does not");
        }
        into.size = size;
        loaded += size;
        return loaded < indices.size();
    }

    /** The largest number plus 1; negative if a number is, or if that sum overflows. */
    private static int statesOf(int[] next, int size) {
        int largest = 0;
        int signs = 0;
        for (int k = 0; k < size; k++) {
            largest = Math.max(largest, next[k]);
            signs |= next[k];
        }
        return signs < 0 ? -1 : largest + 1;
    }

    @Override
    public void close() {
        chunks.close();
    }
}
