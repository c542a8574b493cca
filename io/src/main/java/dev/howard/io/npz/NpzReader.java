package dev.howard.io.npz;

import dev.howard.io.base.ArrayNames;
import dev.howard.io.base.Axes;
import dev.howard.io.base.Binary;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.RoundedSums;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.npz.NamedArrays.Array;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.sparse.RowsBuilder;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a model from NumPy arrays, in QuantEcon's or pymdptoolbox's layout. The arrays are streamed, never held. */
public final class NpzReader {
    private static final int PAIRS_PER_CHUNK = 1 << 12;

    /** Far above real use. It keeps a list of all actions affordable. */
    static final int MAX_ACTIONS = 100_000_000;

    private final NamedArrays arrays;
    private final Set<String> opened = new HashSet<>();
    private final IndexedBuilder<String, String> builder;
    private final List<String> notes = new ArrayList<>();
    private int states;
    private int actions;

    private NpzReader(NamedArrays arrays) {
        this.arrays = arrays;
        this.builder = new IndexedBuilder<>(Numerals.names(() -> states), Numerals.names(() -> actions), new Faults());
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Archive archive = new Archive(file)) {
            NpzReader reader = new NpzReader(archive);
            // SciPy's save_npz says how its arrays are to be read.
            if (reader.hasSparsePairs() && archive.has("format")) {
                require(
                        archive.word("format").equals("csr"),
                        "indptr, indices and data must be in CSR form; save those of Q.tocsr()");
                reader.opened.add("format");
            }
            return reader.read(options);
        }
    }

    public static Model read(NamedArrays arrays, ReadOptions options) throws IOException {
        return new NpzReader(arrays).read(options);
    }

    private boolean hasSparsePairs() {
        return arrays.has("s_indices") && (arrays.has("indptr") || !(arrays.has("Q") || arrays.has("P")));
    }

    private Array open(String name) throws IOException {
        opened.add(name);
        return arrays.open(name);
    }

    private Model read(ReadOptions options) throws IOException {
        boolean costs = options.costs() || (arrays.has("minimize") && scalar("minimize") != 0);
        builder.costs(costs);
        builder.sums(new RoundedSums(options.normalize()));
        if (hasSparsePairs()) {
            readPairs();
        } else if (arrays.has("s_indices")) {
            readDensePairs(open(arrays.has("Q") ? "Q" : "P"));
        } else if (arrays.has("Q") != arrays.has("P")) {
            readDense(arrays.has("Q") ? "Q" : "P");
        } else {
            throw new ModelException("a model needs R with either Q, or P, or s_indices, a_indices, indptr, indices and"
                    + " data; the file has " + ArrayNames.some(arrays.names()));
        }
        Model model = Model.of(builder.build(options.exits()), costs);
        Optional<String> discount = ArrayNames.discount(arrays.names());
        return (discount.isPresent() ? model.discounted(scalar(discount.get())) : model)
                .noting(notes)
                .noting(ArrayNames.notes(arrays.names(), opened))
                .noting(builder.sums().notes());
    }

    private double scalar(String name) throws IOException {
        Array array = open(name);
        require(array.size() == 1, array.describe() + ", but must be one number");
        return array.values().nextDouble();
    }

    private void readPairs() throws IOException {
        Array state = open("s_indices");
        long pairs = state.size();
        Binary action = sized("a_indices", pairs, "as s_indices has");
        Binary reward = sized("R", pairs, "one for each pair");
        Binary starts = sized("indptr", pairs + 1, "one more than there are pairs");
        Array indices = open("indices");
        builder.expect(pairs, indices.size());
        try (SparseEntries entries = new SparseEntries(indices, sized("data", indices.size(), "as indices has"))) {
            require(starts.nextIndex() == 0, "indptr must start at 0");
            PairChunk chunk = new PairChunk((int) Math.min(PAIRS_PER_CHUNK, pairs), entries, indices.size());
            while (chunk.done < pairs) {
                int count = (int) Math.min(PAIRS_PER_CHUNK, pairs - chunk.done);
                state.values().indices(chunk.state, count);
                action.indices(chunk.action, count);
                reward.doubles(chunk.reward, count);
                starts.indices(chunk.end, count);
                for (int k = 0; k < count; k++) {
                    chunk.pass(k);
                }
            }
            require(chunk.start == indices.size(), "indptr must end at the length of indices");
            states = Math.max(states, entries.states());
        }
        int columns = arrays.sparseColumns().orElse(states);
        require(states <= columns, "s_indices names a state for which the matrix has no column");
        states = columns;
    }

    /** A chunk of the arrays that go by pair. */
    private final class PairChunk {
        final int[] state;
        final int[] action;
        final double[] reward;
        final long[] end;
        long done;
        long start;
        private final SparseEntries entries;
        private final long lastEnd;

        PairChunk(int pairs, SparseEntries entries, long lastEnd) {
            state = new int[pairs];
            action = new int[pairs];
            reward = new double[pairs];
            end = new long[pairs];
            this.entries = entries;
            this.lastEnd = lastEnd;
        }

        void pass(int k) throws IOException {
            if (end[k] < start || end[k] > lastEnd) {
                throw new ModelException("indptr[" + (done + 1) + "] is out of order, or past the end of indices");
            }
            choose(done, state[k], action[k]);
            entries.pass(end[k] - start, builder.reward(reward[k]), builder);
            start = end[k];
            done++;
        }
    }

    private void choose(long pair, long state, long action) {
        if (state < 0 || state >= Integer.MAX_VALUE || action < 0 || action >= MAX_ACTIONS) {
            throw new ModelException("pair " + pair + ": s_indices must hold whole numbers from 0 and below 2^31, and"
                    + " a_indices such numbers below " + MAX_ACTIONS);
        }
        states = Math.max(states, (int) state + 1);
        actions = Math.max(actions, (int) action + 1);
        builder.choice((int) state, (int) action);
    }

    /** QuantEcon's pairs with a dense matrix, which has a row for each pair. */
    private void readDensePairs(Array matrix) throws IOException {
        Array state = open("s_indices");
        long pairs = state.size();
        Binary action = sized("a_indices", pairs, "as s_indices has");
        Binary reward = sized("R", pairs, "one for each pair");
        require(
                matrix.shape().size() == 2
                        && matrix.shape().get(0) == pairs
                        && matrix.shape().get(1) < Integer.MAX_VALUE,
                matrix.describe() + ", but beside s_indices it needs a row for each of the " + pairs
                        + " pairs, and a column for each state");
        int width = matrix.shape().get(1).intValue();
        states = width;
        builder.expect(pairs, 0);
        DenseRows rows = new DenseRows(matrix.values(), /* rewards= */ null, width, 1, builder);
        for (long pair = 0; pair < pairs; pair++) {
            choose(pair, state.values().nextIndex(), action.nextIndex());
            require(states == width, "s_indices names a state for which the matrix has no column");
            rows.pass(builder.reward(reward.nextDouble()));
        }
    }

    private void readDense(String name) throws IOException {
        Array first = open(name);
        List<Long> shape = first.shape();
        if (shape.size() == 2) {
            throw new ModelException(
                    first.describe() + "; with two axes it needs s_indices and a_indices, which name its rows");
        }
        Axes axes =
                (name.equals("Q") ? Axes.SAS : Axes.ASS).decide(name, shape, first.values()::nextDouble, notes::add);
        if (shape.get(axes.action) > MAX_ACTIONS) {
            throw new ModelException(first.describe() + ", with over " + MAX_ACTIONS + " actions");
        }
        // Only a cube has been read, for its sums.
        Array matrix = Set.copyOf(shape).size() == 1 ? open(name) : first;
        states = shape.get(axes.state).intValue();
        actions = shape.get(axes.action).intValue();
        Array rewards = open("R");
        boolean byOutcome = rewards.shape().equals(shape);
        if (!byOutcome && !rewards.has(states, actions) && !rewards.has(states)) {
            throw new ModelException(rewards.describe() + ", but must be (S,), (S, A) or as " + name + " is; S is "
                    + states + " and A is " + actions);
        }
        long pairs = (long) states * actions;
        require(pairs < RowsBuilder.MAX_ENTRIES, "a stored model holds fewer than 2^31 pairs");
        double[] reward = new double[byOutcome ? 0 : (int) rewards.size()];
        rewards.values().doubles(reward, reward.length);
        builder.expect(pairs, 0);
        DenseRows rows = new DenseRows(
                matrix.values(), byOutcome ? rewards.values() : null, states, axes == Axes.SSA ? actions : 1, builder);
        for (int pair = 0; pair < pairs; pair++) {
            int state = axes == Axes.ASS ? pair % states : pair / actions;
            int action = axes == Axes.ASS ? pair / states : pair % actions;
            builder.choice(state, action);
            rows.pass(byOutcome || builder.reward(reward[reward.length == states ? state : state * actions + action]));
        }
    }

    private Binary sized(String name, long size, String why) throws IOException {
        Array array = open(name);
        if (array.size() != size) {
            throw new ModelException(array.describe() + ", but needs " + size + " entries, " + why);
        }
        return array.values();
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
