package dev.howard.block;

import dev.howard.certify.Answer;
import dev.howard.certify.UniformBounds;
import dev.howard.kernel.Team;
import dev.howard.kernel.Vectors;
import dev.howard.model.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Blocks on one machine. It keeps the transitions of the present policy if they fit, so that only improving needs the
 * others, and then as many whole blocks as fit. What is kept changes the time alone.
 *
 * @param <A> the type of actions
 */
public final class Local<A> implements Cluster {
    private final Maker<A> maker;
    private final Team team;
    private final int states;
    private final int depth;
    private final boolean keepsChains;
    private final Shard[] shards;
    private final Shelf<A> pieces;
    private final Shelf<A> chains;
    private final List<@Nullable A> actions;

    /**
     * Makes the piece of the states from one number up to another.
     *
     * @param <A> the type of actions
     */
    @FunctionalInterface
    public interface Maker<A> {
        Piece<A> make(int from, int to);
    }

    /**
     * Makes no block yet.
     *
     * @param memory the bytes that kept transitions may take
     * @param choosing whether the pieces have all actions, and a policy lasts for more than a step
     */
    public Local(Size size, long memory, boolean choosing, int threads, Team team, Maker<A> maker) {
        this.maker = maker;
        this.team = team;
        states = size.states();
        shards = new Shard[size.blocks(memory / 8 / threads)];
        Arrays.setAll(shards, block -> Shard.blank(from(block + 1) - from(block)));
        long chain = (long) (1.5 * size.bytes() / Math.max(1, size.actions()));
        keepsChains = choosing && size.actions() > 2 && chain <= memory && 1.5 * size.bytes() > memory;
        chains = new Shelf<>(shards.length, keepsChains ? chain : 0);
        pieces = new Shelf<>(shards.length, keepsChains ? memory - chain : memory);
        depth = (int) Math.max(2, Math.min(DEEPEST, Runtime.getRuntime().maxMemory() / 8 / (16L * states)));
        actions = new ArrayList<>(Collections.nCopies(states, null));
    }

    /** Sets the first values, by state. It takes a pass, to find the terminal states. */
    public void start(IntToDoubleFunction values) {
        double[] all = new double[states];
        Arrays.setAll(all, values);
        forEachBlock(block -> {
            Piece<A> piece = piece(block);
            advance(block, piece, Shard.start(piece, Arrays.copyOfRange(all, from(block), from(block + 1))));
        });
    }

    @Override
    public int blocks() {
        return shards.length;
    }

    @Override
    public boolean evaluatesCheaply() {
        return keepsChains;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public Report step(Order order) {
        double[] values = new double[states];
        forEachBlock(block ->
                System.arraycopy(shards[block].values(order), 0, values, from(block), from(block + 1) - from(block)));
        forEachBlock(block -> {
            Piece<A> piece = order.improving() ? piece(block) : chain(block);
            Shard next = shards[block].step(piece, Vectors.gather(values, piece.window.numbers), order);
            if (order.improving()) {
                advance(block, piece, next);
            } else {
                shards[block] = next;
            }
        });
        return Report.sum(Arrays.stream(shards).map(shard -> shard.report).toList());
    }

    /** By state, the action that the bounds are about. */
    public List<@Nullable A> actions() {
        return actions;
    }

    /** The values and bounds of all states. */
    public Answer answer(UniformBounds bounds) {
        return Answer.join(
                Arrays.stream(shards).map(shard -> shard.answer(bounds)).toList());
    }

    private void advance(int block, Piece<A> piece, Shard next) {
        int[] proven = next.provenPolicy();
        for (int state = 0; state < proven.length; state++) {
            actions.set(from(block) + state, piece.action(proven[state]));
        }
        if (keepsChains && !Arrays.equals(shards[block].policy, next.policy)) {
            chains.offer(block, piece.following(next.policy));
        }
        shards[block] = next;
    }

    private Piece<A> piece(int block) {
        Piece<A> kept = pieces.get(block);
        return kept != null ? kept : pieces.offer(block, maker.make(from(block), from(block + 1)));
    }

    private Piece<A> chain(int block) {
        Piece<A> kept = chains.get(block);
        return kept != null ? kept : chains.offer(block, piece(block).following(shards[block].policy));
    }

    /** Of several faults, the caller sees the one of the first block, and later blocks are not begun. */
    private void forEachBlock(IntConsumer work) {
        ConcurrentSkipListMap<Integer, RuntimeException> faults = new ConcurrentSkipListMap<>();
        team.run(shards.length, block -> {
            try {
                if (faults.headMap(block).isEmpty()) {
                    work.accept(block);
                }
            } catch (RuntimeException e) {
                faults.put(block, e);
            }
        });
        if (!faults.isEmpty()) {
            throw faults.firstEntry().getValue();
        }
    }

    private int from(int block) {
        return Team.cut(states, block, shards.length);
    }

    /** Keeps pieces, by block, while they fit in so many bytes. */
    private static final class Shelf<A> {
        private final AtomicReferenceArray<@Nullable Piece<A>> kept;
        private final AtomicLong free;

        Shelf(int blocks, long bytes) {
            kept = new AtomicReferenceArray<>(blocks);
            free = new AtomicLong(bytes);
        }

        @Nullable
        Piece<A> get(int block) {
            return kept.get(block);
        }

        /** Drops the block's piece, keeps this one if it fits, and returns it. */
        Piece<A> offer(int block, Piece<A> piece) {
            Piece<A> before = kept.getAndSet(block, null);
            if (free.addAndGet((before == null ? 0 : before.bytes()) - piece.bytes()) >= 0) {
                kept.set(block, piece);
            } else {
                free.addAndGet(piece.bytes());
            }
            return piece;
        }
    }
}
