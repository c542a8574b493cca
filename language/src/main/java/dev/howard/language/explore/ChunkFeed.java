package dev.howard.language.explore;

import dev.howard.language.explore.Recording.Chunk;
import dev.howard.model.Form;
import dev.howard.model.ModelException;
import dev.howard.sparse.RowsBuilder;
import dev.howard.store.BranchBuffer;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.PairFeed;
import dev.howard.store.TransitionSink;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Gives what a search has recorded to the builder. The choices earn the first of the rewards, if there is one. */
final class ChunkFeed implements PairFeed {
    private static final int LEAST_LENGTH_TO_SHARE = 8;

    private final List<Chunk> chunks;
    private final boolean earns;

    // By chunk, what those before it have.
    private final int[] firstPair;
    private final long[] firstOutcome;

    ChunkFeed(List<Chunk> chunks, boolean earns) {
        this.chunks = chunks;
        this.earns = earns;
        firstPair = new int[chunks.size() + 1];
        firstOutcome = new long[firstPair.length];
        for (int k = 0; k < chunks.size(); k++) {
            firstPair[k + 1] = firstPair[k] + chunks.get(k).state().length;
            firstOutcome[k + 1] = firstOutcome[k] + chunks.get(k).next().length;
            ModelException.require(
                    firstOutcome[k + 1] <= RowsBuilder.MAX_ENTRIES,
                    "the model has over 2 billion transitions; make it smaller");
        }
    }

    @Override
    public int pairs() {
        return firstPair[chunks.size()];
    }

    @Override
    public long work() {
        return firstOutcome[chunks.size()];
    }

    /** To find a short row again takes longer than to read it twice. */
    @Override
    public boolean mayRepeat() {
        return work() >= (long) LEAST_LENGTH_TO_SHARE * pairs();
    }

    @Override
    public long outcomesBefore(int pair) {
        int chunk = chunkOf(pair);
        return firstOutcome[chunk]
                + (pair == firstPair[chunk] ? 0 : chunks.get(chunk).begin(pair - firstPair[chunk]));
    }

    private int chunkOf(int pair) {
        int found = Arrays.binarySearch(firstPair, pair);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public void feed(int from, int to, IndexedBuilder<?, ?> builder) {
        for (int k = chunkOf(from); firstPair[k] < to; k++) {
            feed(
                    chunks.get(k),
                    Math.max(from, firstPair[k]) - firstPair[k],
                    Math.min(to, firstPair[k + 1]) - firstPair[k],
                    builder);
        }
    }

    private void feed(Chunk chunk, int from, int to, IndexedBuilder<?, ?> builder) {
        for (int choice = from; choice < to; choice++) {
            builder.choice(
                    chunk.state()[choice],
                    chunk.action()[choice],
                    reward(chunk, choice),
                    chunk.next(),
                    chunk.low(),
                    chunk.begin(choice),
                    chunk.end()[choice],
                    TransitionSink.EXACT);
        }
    }

    private double reward(Chunk chunk, int choice) {
        return earns ? chunk.columns()[0][choice] : 0;
    }

    BranchBuffer intervals() {
        BranchBuffer buffer = new BranchBuffer(Form.INTERVALS);
        for (Chunk chunk : chunks) {
            for (int choice = 0; choice < chunk.state().length; choice++) {
                for (int k = chunk.begin(choice); k < chunk.end()[choice]; k++) {
                    buffer.at(BranchBuffer.EVERY_STEP, chunk.high()[k])
                            .add(
                                    chunk.state()[choice],
                                    chunk.action()[choice],
                                    chunk.next()[k],
                                    chunk.low()[k],
                                    reward(chunk, choice),
                                    /* terminal= */ false,
                                    TransitionSink.EXACT,
                                    0);
                }
            }
        }
        return buffer;
    }

    /** By pair, one of {@link Chunk#columns}. */
    double[] column(int number) {
        double[] column = new double[pairs()];
        for (int k = 0; k < chunks.size(); k++) {
            System.arraycopy(chunks.get(k).columns()[number], 0, column, firstPair[k], firstPair[k + 1] - firstPair[k]);
        }
        return column;
    }

    /** The states, of so many, that have no choice. */
    BitSet unexplored(int states) {
        BitSet found = new BitSet();
        int next = 0;
        for (Chunk chunk : chunks) {
            for (int state : chunk.state()) {
                if (state > next) {
                    found.set(next, state);
                }
                next = state + 1;
            }
        }
        found.set(next, states);
        return found;
    }
}
