package dev.howard.evaluate;

import dev.howard.sparse.WorkerPool;

/**
 * The matrix {@code I - discount * P}, laid out for sweeps in place.
 *
 * <p>States are placed in an order in which most of the flow runs one way, and cut into one part for each thread. With
 * each row divided by its diagonal the matrix is {@code I - L - U - C}: entries to earlier and to later places of the
 * same part, and across parts.
 */
final class Splitting {
    final int states;
    final int parts;
    final WorkerPool pool;

    /** By place, its state. */
    int[] order = new int[0];

    /** By state, its place. */
    final int[] place;

    /** By place. */
    final double[] diagonal;

    /** By part. */
    final OffDiagonal[] entries;

    /** For chains of about this one's size. */
    Splitting(Chain chain, WorkerPool pool) {
        this.states = chain.states;
        this.parts = pool.parts(chain.work);
        this.pool = pool;
        place = new int[states];
        diagonal = new double[states];
        entries = new OffDiagonal[parts];
        inParts((part, from, to) -> entries[part] = new OffDiagonal(from, to));
    }

    /** Sets the order of the states, for the chains that are loaded from now on. */
    void arrange(int[] newOrder) {
        order = newOrder;
        inParts((part, from, to) -> {
            for (int position = from; position < to; position++) {
                place[order[position]] = position;
            }
        });
    }

    void load(Chain chain) {
        inParts((part, from, to) -> entries[part].load(chain, order, place, diagonal));
    }

    /** Works on each part, which holds the places from one number up to another. */
    void inParts(WorkerPool.PartWork work) {
        pool.inParts(states, parts, work);
    }
}
