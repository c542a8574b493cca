package dev.howard.block;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps pieces, by block, while they fit in so many bytes. Threads may use different blocks at once. */
final class BlockCache<A> {
    private final AtomicReferenceArray<@Nullable BlockProblem<A>> kept;
    private final AtomicLong free;

    BlockCache(int blocks, long bytes) {
        kept = new AtomicReferenceArray<>(blocks);
        free = new AtomicLong(bytes);
    }

    /** The block's piece, which is made unless it was kept. */
    BlockProblem<A> get(int block, Supplier<BlockProblem<A>> maker) {
        BlockProblem<A> piece = kept.get(block);
        return piece != null ? piece : offer(block, maker.get());
    }

    /** Drops the block's piece, keeps this one if it fits, and returns it. */
    BlockProblem<A> offer(int block, BlockProblem<A> piece) {
        BlockProblem<A> before = kept.getAndSet(block, null);
        if (free.addAndGet((before == null ? 0 : before.bytes()) - piece.bytes()) >= 0) {
            kept.set(block, piece);
        } else {
            free.addAndGet(piece.bytes());
        }
        return piece;
    }
}
