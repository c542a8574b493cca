package dev.howard.io.npz;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;

/** QuantEcon's pairs with a dense matrix, which has a row for each pair and a column for each state. */
final class DensePairs extends ArrayFeed {
    private final PairColumns columns;
    private final Binary matrix;
    private final int width;
    private final Counts counts;

    DensePairs(PairColumns columns, Binary matrix, int width, Counts counts) {
        this.columns = columns;
        this.matrix = matrix;
        this.width = width;
        this.counts = counts;
    }

    @Override
    public int pairs() {
        return columns.pairs();
    }

    @Override
    public long work() {
        return (long) pairs() * width;
    }

    @Override
    void read(int from, int to, IndexedBuilder<?, ?> builder) throws IOException {
        PairColumns own = columns.from(from);

        DenseRows rows = new DenseRows(matrix, /* rewards= */ null, from, width, 1, builder);
        for (int pair = from; pair < to; pair++) {
            long state = own.state().nextIndex();
            long action = own.action().nextIndex();
            Counts.check(pair, state, action);
            require(state < width, "s_indices names a state for which the matrix has no column");
            counts.atLeast(0, (int) action + 1);
            rows.pass((int) state, (int) action, own.reward().nextDouble());
        }
    }
}
