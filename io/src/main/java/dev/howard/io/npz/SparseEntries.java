package dev.howard.io.npz;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.io.base.ReadAhead;
import dev.howard.model.ModelException;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.util.Objects;

/** The entries of a sparse matrix in turn, a chunk at a time, from the first entry of some pair on. */
abstract sealed class SparseEntries implements AutoCloseable {
    final int type;
    private final Binary indices;
    private final Binary data;
    private final Counts counts;

    /** The number of the next entry to load. */
    long loaded;

    static final class Chunk {
        final int[] next;
        final double[] probability;
        int size;

        Chunk(long capacity) {
            next = new int[(int) Math.min(capacity, RowsBuilder.MAX_ENTRIES)];
            probability = new double[next.length];
        }
    }

    private SparseEntries(Binary indices, Binary data, long from, Counts counts) {
        this.indices = indices.from(from);
        this.data = data.from(from);
        this.counts = counts;
        type = data.places();
        loaded = from;
    }

    /** Those from one number up to another. */
    static SparseEntries of(Binary indices, Binary data, long from, long to, Counts counts) {
        return data.isInMemory()
                ? new InMemory(indices, data, from, to, counts)
                : new InFile(indices, data, to, counts);
    }

    /** Gives the builder the choices of some pairs, whose entries come next. */
    abstract void pass(PairChunk pairs, IndexedBuilder<?, ?> builder) throws IOException;

    @Override
    public void close() {}

    final void load(Chunk into, int size) throws IOException {
        into.size = 0;
        indices.indices(into.next, size);
        data.doubles(into.probability, size);
        int states = Vectors.count(into.next, 0, size);
        if (states < 0) {
            throw new ModelException("indices must hold whole numbers from 0 and below 2^31; one of the " + size
                    + " from indices[" + loaded + "] on does not");
        }
        counts.atLeast(states, 0);
        into.size = size;
        loaded += size;
    }

    /** Loads whole rows, and few enough at a time to leave the cache to the rows that they may equal. */
    private static final class InMemory extends SparseEntries {
        private static final int ENTRIES_PER_CHUNK = 1 << 12;

        private Chunk chunk;

        InMemory(Binary indices, Binary data, long from, long to, Counts counts) {
            super(indices, data, from, counts);
            chunk = new Chunk(Math.min(ENTRIES_PER_CHUNK, to - from));
        }

        @Override
        void pass(PairChunk pairs, IndexedBuilder<?, ?> builder) throws IOException {
            for (int from = 0, to; from < pairs.size; from = to) {
                to = pairs.endWithin(from, chunk.next.length);
                long size = pairs.start[to] - pairs.start[from];
                require(size <= RowsBuilder.MAX_ENTRIES, "a row has fewer than 2^31 entries");
                chunk = size > chunk.next.length ? new Chunk(2 * size) : chunk;
                load(chunk, (int) size);
                pass(pairs, from, to, builder);
            }
        }

        private void pass(PairChunk pairs, int from, int to, IndexedBuilder<?, ?> builder) {
            long base = pairs.start[from];
            for (int k = from; k < to; k++) {
                int first = (int) (pairs.start[k] - base);
                int end = (int) (pairs.start[k + 1] - base);
                builder.choice(
                        pairs.state[k],
                        pairs.action[k],
                        pairs.reward[k],
                        chunk.next,
                        chunk.probability,
                        first,
                        end,
                        type);
            }
        }
    }

    /** The entries are most of a file, so they are read and checked ahead. */
    private static final class InFile extends SparseEntries {
        /** The last bit of a row's sum depends on where it is cut, and a checkpoint knows its model by the bits. */
        private static final int ENTRIES_PER_CHUNK = 1 << 15;

        private final ReadAhead<Chunk> chunks;
        private Chunk chunk = new Chunk(0);
        private int at;

        InFile(Binary indices, Binary data, long size, Counts counts) {
            super(indices, data, 0, counts);
            chunks = new ReadAhead<>(() -> new Chunk(Math.min(ENTRIES_PER_CHUNK, size)), into -> {
                load(into, (int) Math.min(ENTRIES_PER_CHUNK, size - loaded));
                return loaded < size;
            });
        }

        @Override
        void pass(PairChunk pairs, IndexedBuilder<?, ?> builder) throws IOException {
            for (int k = 0; k < pairs.size; k++) {
                long count = pairs.start[k + 1] - pairs.start[k];
                if (count <= chunk.size - at) {
                    int from = at;
                    at += (int) count;
                    builder.choice(
                            pairs.state[k],
                            pairs.action[k],
                            pairs.reward[k],
                            chunk.next,
                            chunk.probability,
                            from,
                            at,
                            type);
                } else {
                    builder.choice(pairs.state[k], pairs.action[k]);
                    passAcrossChunks(count, builder.reward(pairs.reward[k]), builder);
                }
            }
        }

        private void passAcrossChunks(long count, boolean wanted, IndexedBuilder<?, ?> builder) throws IOException {
            for (long left = count; left > 0; ) {
                if (at == chunk.size) {
                    chunk = Objects.requireNonNull(chunks.next());
                    at = 0;
                }
                int run = (int) Math.min(left, chunk.size - at);
                if (wanted) {
                    builder.outcomes(chunk.next, chunk.probability, at, at + run, type);
                }
                at += run;
                left -= run;
            }
        }

        @Override
        public void close() {
            chunks.close();
        }
    }
}
