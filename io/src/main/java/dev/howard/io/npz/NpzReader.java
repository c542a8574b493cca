package dev.howard.io.npz;

import dev.howard.io.base.Binary;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.npz.Archive.Array;
import dev.howard.kernel.RowsBuilder;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Reads a model from NumPy arrays, in QuantEcon's or pymdptoolbox's layout. The arrays are streamed, never held. */
public final class NpzReader {
    private static final int CHUNK = 1 << 12;

    /** Far above real use. It keeps a list of all actions affordable. */
    static final int MAX_ACTIONS = 100_000_000;

    private final Archive archive;
    private final IndexedBuilder<String, String> builder;
    private int states;
    private int actions;

    private NpzReader(Archive archive) {
        this.archive = archive;
        this.builder = new IndexedBuilder<>(Numerals.names(() -> states), Numerals.names(() -> actions), new Faults());
    }

    public static Model read(Path file, ReadOptions options) throws IOException {
        try (Archive archive = new Archive(file)) {
            return new NpzReader(archive).read(options);
        }
    }

    private Model read(ReadOptions options) throws IOException {
        boolean costs = options.costs() || (archive.has("minimize") && scalar("minimize") != 0);
        builder.costs(costs);
        if (archive.has("s_indices")) {
            readPairs();
        } else if (archive.has("Q") != archive.has("P")) {
            readDense(archive.has("Q"));
        } else {
            throw new ModelException("a model needs R with either Q, or P, or s_indices, a_indices, indptr, indices and"
                    + " data; the file has " + archive.names());
        }
        Model model = Model.of(builder.build(options.exits()), costs);
        return archive.has("discount") ? model.discounted(scalar("discount")) : model;
    }

    private double scalar(String name) throws IOException {
        Array array = archive.open(name);
        require(array.size() == 1, array.describe() + ", but must be one number");
        return array.values().nextDouble();
    }

    private void readPairs() throws IOException {
        Array state = archive.open("s_indices");
        long pairs = state.size();
        Binary action = sized("a_indices", pairs, "as s_indices has");
        Binary reward = sized("R", pairs, "one for each pair");
        Binary starts = sized("indptr", pairs + 1, "one more than there are pairs");
        Array indices = archive.open("indices");
        builder.expect(pairs, indices.size());
        try (Entries entries = new Entries(indices, sized("data", indices.size(), "as indices has"))) {
            require(starts.nextIndex() == 0, "indptr must start at 0");
            Pairs chunk = new Pairs(entries, indices.size());
            while (chunk.done < pairs) {
                int count = (int) Math.min(CHUNK, pairs - chunk.done);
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
    }

    /** A chunk of the arrays that go by pair. */
    private final class Pairs {
        final int[] state = new int[CHUNK];
        final int[] action = new int[CHUNK];
        final double[] reward = new double[CHUNK];
        final long[] end = new long[CHUNK];
        long done;
        long start;
        private final Entries entries;
        private final long lastEnd;

        Pairs(Entries entries, long lastEnd) {
            this.entries = entries;
            this.lastEnd = lastEnd;
        }

        void pass(int k) throws IOException {
            if (end[k] < start || end[k] > lastEnd) {
                throw new ModelException("indptr[" + (done + 1) + "] is out of order, or past the end of indices");
            }
            if (state[k] < 0 || state[k] == Integer.MAX_VALUE || action[k] < 0 || action[k] >= MAX_ACTIONS) {
                throw new ModelException(
                        "pair " + done + ": s_indices must hold whole numbers from 0 and below 2^31, and"
                                + " a_indices such numbers below " + MAX_ACTIONS);
            }
            states = Math.max(states, state[k] + 1);
            actions = Math.max(actions, action[k] + 1);
            builder.choice(state[k], action[k]);
            entries.pass(end[k] - start, builder.reward(reward[k]), builder);
            start = end[k];
            done++;
        }
    }

    /** Q is by state, action and next state; P by action, state and next state. */
    private void readDense(boolean stateFirst) throws IOException {
        Array matrix = archive.open(stateFirst ? "Q" : "P");
        List<Long> shape = matrix.shape();
        require(
                shape.size() == 3
                        && shape.get(2).equals(shape.get(stateFirst ? 0 : 1))
                        && matrix.size() > 0
                        && shape.get(stateFirst ? 1 : 0) <= MAX_ACTIONS,
                matrix.describe() + ", but Q must be (S, A, S), and P (A, S, S)");
        states = shape.get(2).intValue();
        actions = shape.get(stateFirst ? 1 : 0).intValue();
        Array rewards = archive.open("R");
        boolean byOutcome = rewards.shape().equals(shape);
        require(
                byOutcome || rewards.has(states) || rewards.has(states, actions),
                rewards.describe() + ", but must be (S,), (S, A) or as " + matrix.name() + " is; S is " + states
                        + " and A is " + actions);
        long pairs = (long) states * actions;
        require(pairs < RowsBuilder.MAX_ENTRIES, "a stored model holds fewer than 2^31 pairs");
        double[] reward = new double[byOutcome ? CHUNK : (int) rewards.size()];
        if (!byOutcome) {
            rewards.values().doubles(reward, reward.length);
        }
        builder.expect(pairs, 0);
        double[] probability = new double[CHUNK];
        for (int pair = 0; pair < pairs; pair++) {
            int state = stateFirst ? pair / actions : pair % states;
            int action = stateFirst ? pair % actions : pair / states;
            builder.choice(state, action);
            boolean wanted =
                    byOutcome || builder.reward(reward[reward.length == states ? state : state * actions + action]);
            for (int from = 0; from < states; from += CHUNK) {
                int count = Math.min(CHUNK, states - from);
                matrix.values().doubles(probability, count);
                if (byOutcome) {
                    rewards.values().doubles(reward, count);
                }
                for (int k = 0; wanted && k < count; k++) {
                    if (probability[k] != 0) {
                        builder.outcome(from + k, probability[k], byOutcome ? reward[k] : 0);
                    }
                }
            }
        }
    }

    private Binary sized(String name, long size, String why) throws IOException {
        Array array = archive.open(name);
        require(array.size() == size, array.describe() + ", but needs " + size + " entries, " + why);
        return array.values();
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
