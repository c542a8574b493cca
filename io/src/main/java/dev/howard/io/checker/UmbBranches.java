package dev.howard.io.checker;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.io.base.ReadAhead;
import dev.howard.sparse.Vectors;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The branches of a UMB model in turn. They are most of the file, so they are read and checked ahead, a chunk at a time. */
final class UmbBranches implements AutoCloseable {
    private static final int BRANCHES_PER_CHUNK = 1 << 14;

    private final @Nullable Binary targets;
    private final UmbReals probabilities;
    private final @Nullable UmbReals rewards;
    private final long count;
    private final int states;
    private final ReadAhead<Chunk> chunks;
    private long loaded;
    private long passed;
    private Chunk chunk = new Chunk(0, 1);
    private int at;

    private static final class Chunk {
        final int[] next;
        /** With intervals, two for each branch. */
        final double[] probability;

        final double[] reward;
        int size;

        Chunk(int capacity, int ends) {
            next = new int[capacity];
            probability = new double[ends * capacity];
            reward = new double[capacity];
        }
    }

    /** An absent array stands for zeros. */
    UmbBranches(@Nullable Binary targets, UmbReals probabilities, @Nullable UmbReals rewards, long count, int states) {
        this.targets = targets;
        this.probabilities = probabilities;
        this.rewards = rewards;
        this.count = count;
        this.states = states;
        chunks = new ReadAhead<>(
                () -> new Chunk((int) Math.min(BRANCHES_PER_CHUNK, count), probabilities.intervals() ? 2 : 1),
                this::load);
    }

    long passed() {
        return passed;
    }

    /** Gives the builder a choice with the branches up to a number, which must exist. */
    void pass(int state, int action, double stateReward, double choiceReward, long end, CheckerModelBuilder model)
            throws IOException {
        if (!probabilities.intervals()
                && rewards == null
                && (stateReward == 0 || choiceReward == 0)
                && end - passed <= chunk.size - at) {
            int from = at;
            at += (int) (end - passed);
            passed = end;
            model.builder.choice(
                    state,
                    action,
                    stateReward + choiceReward,
                    chunk.next,
                    chunk.probability,
                    from,
                    at,
                    TransitionSink.EXACT);
        } else {
            model.choice(state, action);
            model.reward(stateReward);
            model.reward(choiceReward);
            passEach(end, model);
        }
    }

    private void passEach(long end, CheckerModelBuilder model) throws IOException {
        for (; passed < end; passed++, at++) {
            while (at == chunk.size) {
                chunk = Objects.requireNonNull(chunks.next());
                at = 0;
            }
            if (probabilities.intervals()) {
                model.outcome(
                        chunk.next[at],
                        new Interval(chunk.probability[2 * at], chunk.probability[2 * at + 1]),
                        chunk.reward[at],
                        0);
            } else {
                model.builder.outcome(chunk.next[at], chunk.probability[at], chunk.reward[at]);
            }
        }
    }

    private boolean load(Chunk into) throws IOException {
        into.size = 0;
        int size = (int) Math.min(into.next.length, count - loaded);
        if (targets != null) {
            targets.indices(into.next, size);
        }
        int needed = Vectors.count(into.next, 0, size);
        require(needed >= 0 && needed <= states, "branch-to-target.bin names a state that does not exist");
        probabilities.numbers().doubles(into.probability, probabilities.intervals() ? 2 * size : size);
        if (rewards != null) {
            rewards.points(into.reward, size);
        }
        into.size = size;
        loaded += size;
        return loaded < count;
    }

    @Override
    public void close() {
        chunks.close();
    }
}
