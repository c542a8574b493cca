package dev.howard.io.npz;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.model.ModelException;
import dev.howard.sparse.Vectors;
import java.io.IOException;
import java.util.Arrays;

/** Some consecutive pairs of a sparse model, which have been checked. */
final class PairChunk {
    private static final int MOST_PAIRS = 1 << 10;

    final int[] state;
    final int[] action;
    final double[] reward;

    /** By pair its first entry, and then the end of the last. */
    final long[] start;

    int size;

    private final PairColumns columns;
    private final Binary starts;
    private final long[] ends;
    private final int endPair;
    private final long endEntry;
    private int first;

    /** Stands before the pairs from one number up to another, whose entries must end by {@code endEntry}. */
    PairChunk(PairColumns all, Binary allStarts, int from, int to, long endEntry) throws IOException {
        columns = all.from(from);
        starts = allStarts.from(from);
        first = from;
        endPair = to;
        this.endEntry = endEntry;
        state = new int[Math.min(MOST_PAIRS, to - from)];
        action = new int[state.length];
        reward = new double[state.length];
        ends = new long[state.length];
        start = new long[state.length + 1];
        start[0] = starts.nextIndex();
        require(from > 0 || start[0] == 0, "indptr must start at 0");
        checkOrder(from, 0, start[0]);
    }

    /** Moves on to the next pairs, if there are any. */
    boolean next(Counts counts) throws IOException {
        first += size;
        start[0] = start[size];
        size = Math.min(state.length, endPair - first);
        columns.state().indices(state, size);
        columns.action().indices(action, size);
        columns.reward().doubles(reward, size);
        starts.indices(ends, size);
        System.arraycopy(ends, 0, start, 1, size);
        for (int k = 0; k < size; k++) {
            checkOrder(first + k + 1, start[k], start[k + 1]);
            Counts.check(first + k, state[k], action[k]);
        }
        counts.atLeast(Vectors.count(state, 0, size), Vectors.count(action, 0, size));
        return size > 0;
    }

    /** The end of the longest run of pairs, of one at least, that has at most so many entries. */
    int endWithin(int from, int entries) {
        int place = Arrays.binarySearch(start, from + 1, size + 1, start[from] + entries);
        return Math.max(from + 1, place >= 0 ? place : -place - 2);
    }

    private void checkOrder(int place, long least, long entry) {
        if (entry < least || entry > endEntry) {
            throw new ModelException("indptr[" + place + "] is out of order, or past the end of indices");
        }
    }
}
