package dev.howard.block;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Keeps problems, by block, while they fit in so many bytes. Threads may use different blocks at once. */
final class BlockCache<A> {
    private final AtomicReferenceArray<@Nullable BlockProblem<A>> kept;
    private final AtomicLong free;
    private final IntFunction<BlockProblem<A>> maker;

    BlockCache(int blocks, long bytes, IntFunction<BlockProblem<A>> maker) {
        this.maker = maker;
        kept = new AtomicReferenceArray<>(blocks);
        free = new AtomicLong(bytes);
    }

    /** The block's problem, which is made unless it was kept. */
    BlockProblem<A> get(int block) {
        BlockProblem<A> problem = kept.get(block);
        return problem != null ? problem : offer(block, maker.apply(block));
    }

    /** Drops the block's problem, keeps this one if it fits, and returns it. */
    BlockProblem<A> offer(int block, BlockProblem<A> problem) {
        BlockProblem<A> before = kept.getAndSet(block, null);
        if (free.addAndGet((before == null ? 0 : before.bytes()) - problem.bytes()) >= 0) {
            kept.set(block, problem);
        } else {
            free.addAndGet(problem.bytes());
        }
        return problem;
    }
}
