package dev.howard.io.npz;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.io.npz.NamedArrays.Array;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;

/** QuantEcon's pairs with a matrix of compressed sparse rows. */
final class SparsePairs extends ArrayFeed {

    private final PairColumns columns;
    private final Binary starts;
    private final Array indices;
    private final Binary data;
    private final Counts counts;

    SparsePairs(PairColumns columns, Binary starts, Array indices, Binary data, Counts counts) {
        this.columns = columns;
        this.starts = starts;
        this.indices = indices;
        this.data = data;
        this.counts = counts;
    }

    @Override
    public int pairs() {
        return columns.pairs();
    }

    @Override
    public long work() {
        return pairs() + indices.size();
    }

    @Override
    public long outcomesBefore(int pair) {
        try {
            return pair == pairs()
                    ? indices.size()
                    : Math.clamp(starts.from(pair).nextIndex(), 0, indices.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    void read(int from, int to, IndexedBuilder<?, ?> builder) throws IOException {
        long last = outcomesBefore(to);
        PairChunk chunk = new PairChunk(columns, starts, from, to, last);
        try (SparseEntries entries = SparseEntries.of(indices.values(), data, chunk.start[0], last, counts)) {
            while (chunk.next(counts)) {
                entries.pass(chunk, builder);
            }
        }
        require(chunk.start[0] == last, "indptr must end at the length of indices");
    }
}
