package dev.howard.io.npz;

import static dev.howard.model.ModelException.require;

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

    private static final String TOO_MANY_PAIRS = "a stored model holds fewer than 2^31 pairs";

    private final NamedArrays arrays;
    private final Set<String> opened = new HashSet<>();
    private final IndexedBuilder<String, String> builder;
    private final List<String> notes = new ArrayList<>();
    private final Counts counts = new Counts();

    private NpzReader(NamedArrays arrays) {
        this.arrays = arrays;
        this.builder =
                new IndexedBuilder<>(Numerals.names(counts::states), Numerals.names(counts::actions), new Faults());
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
        PairColumns columns = pairColumns();
        Binary starts = sized("indptr", columns.pairs() + 1L, "one more than there are pairs");
        Array indices = open("indices");
        Binary data = sized("data", indices.size(), "as indices has");
        new SparsePairs(columns, starts, indices, data, counts).readAll(data.isInMemory(), indices.size(), builder);
        int width = arrays.sparseColumns().orElse(counts.states());
        require(counts.states() <= width, "s_indices names a state for which the matrix has no column");
        counts.atLeast(width, 0);
    }

    private void readDensePairs(Array matrix) throws IOException {
        PairColumns columns = pairColumns();
        List<Long> shape = matrix.shape();
        if (shape.size() != 2 || shape.get(0) != columns.pairs() || shape.get(1) >= Integer.MAX_VALUE) {
            throw new ModelException(matrix.describe() + ", but beside s_indices it needs a row for each of the "
                    + columns.pairs() + " pairs, and a column for each state");
        }
        counts.atLeast(shape.get(1).intValue(), 0);
        new DensePairs(columns, matrix.values(), counts.states(), counts)
                .readAll(matrix.values().isInMemory(), 0, builder);
    }

    private PairColumns pairColumns() throws IOException {
        Array state = open("s_indices");
        Binary action = sized("a_indices", state.size(), "as s_indices has");
        Binary reward = sized("R", state.size(), "one for each pair");
        require(state.size() < RowsBuilder.MAX_ENTRIES, TOO_MANY_PAIRS);
        return new PairColumns((int) state.size(), state.values(), action, reward);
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
        if (shape.get(axes.action) > Counts.MAX_ACTIONS) {
            throw new ModelException(first.describe() + ", with over " + Counts.MAX_ACTIONS + " actions");
        }
        // Only a cube has been read, for its sums.
        Array matrix = Set.copyOf(shape).size() == 1 ? open(name) : first;
        int states = shape.get(axes.state).intValue();
        int actions = shape.get(axes.action).intValue();
        counts.atLeast(states, actions);
        Array rewards = open("R");
        boolean byOutcome = rewards.shape().equals(shape);
        if (!byOutcome && !rewards.has(states, actions) && !rewards.has(states)) {
            throw new ModelException(rewards.describe() + ", but must be (S,), (S, A) or as " + name + " is; S is "
                    + states + " and A is " + actions);
        }
        require((long) states * actions < RowsBuilder.MAX_ENTRIES, TOO_MANY_PAIRS);
        double[] reward = new double[byOutcome ? 0 : (int) rewards.size()];
        rewards.values().doubles(reward, reward.length);
        DenseCube cube = new DenseCube(matrix.values(), axes, counts, reward, byOutcome ? rewards.values() : null);
        cube.readAll(cube.isFeed(), 0, builder);
    }

    private Binary sized(String name, long size, String why) throws IOException {
        Array array = open(name);
        if (array.size() != size) {
            throw new ModelException(array.describe() + ", but needs " + size + " entries, " + why);
        }
        return array.values();
    }
}
