package dev.howard.io.checker;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Binary;
import dev.howard.io.base.ReadAhead;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The branches of a UMB model in turn. They are most of the file, so they are read and checked ahead, a chunk at a time. */
final class UmbBranches implements AutoCloseable {
    private static final int BRANCHES_PER_CHUNK = 1 << 14;

    private final @Nullable Binary targets;
    private final Binary probabilities;
    private final @Nullable Binary rewards;
    private final long count;
    private final int states;
    private final ReadAhead<Chunk> chunks;
    private long loaded;
    private long passed;
    private Chunk chunk = new Chunk(0);
    private int at;

    private static final class Chunk {
        final int[] next;
        final double[] probability;
        final double[] reward;
        int size;

        Chunk(int capacity) {
            next = new int[capacity];
            probability = new double[capacity];
            reward = new double[capacity];
        }
    }

    /** An absent array stands for zeros. */
    UmbBranches(@Nullable Binary targets, Binary probabilities, @Nullable Binary rewards, long count, int states) {
        this.targets = targets;
        this.probabilities = probabilities;
        this.rewards = rewards;
        this.count = count;
        this.states = states;
        chunks = new ReadAhead<>(() -> new Chunk((int) Math.min(BRANCHES_PER_CHUNK, count)), this::load);
    }

    long passed() {
        return passed;
    }

    /** Gives the builder a choice with the branches up to a number, which must exist. */
    void pass(int state, int action, double stateReward, double choiceReward, long end, IndexedBuilder<?, ?> builder)
            throws IOException {
        if (rewards == null && (stateReward == 0 || choiceReward == 0) && end - passed <= chunk.size - at) {
            int from = at;
            at += (int) (end - passed);
            passed = end;
            builder.choice(
                    state,
                    action,
                    stateReward + choiceReward,
                    chunk.next,
                    chunk.probability,
                    from,
                    at,
                    TransitionSink.EXACT);
        } else {
            builder.choice(state, action);
            builder.reward(stateReward);
            builder.reward(choiceReward);
            passEach(end, builder);
        }
    }

    private void passEach(long end, IndexedBuilder<?, ?> builder) throws IOException {
        for (; passed < end; passed++, at++) {
            while (at == chunk.size) {
                chunk = Objects.requireNonNull(chunks.next());
                at = 0;
            }
            builder.outcome(chunk.next[at], chunk.probability[at], chunk.reward[at]);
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
        probabilities.doubles(into.probability, size);
        if (rewards != null) {
            rewards.doubles(into.reward, size);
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
