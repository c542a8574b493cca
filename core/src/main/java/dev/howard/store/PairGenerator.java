package dev.howard.store;

import dev.howard.model.Dynamics;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes transitions from dynamics: all of them, on all cores and finding new states on the way, or those of a block.
 *
 * @param states they grow during the first call of {@link #whole}, unless they are closed
 */
public record PairGenerator<S, A>(
        Dynamics<S, A> dynamics, Numbering<S> states, boolean costs, boolean sequential, int maxStates) {
    /** A task takes about so many transitions: enough to be worth a thread, few enough to stay in its cache. */
    private static final int ENTRIES_PER_TASK = 1024;

    private static final int TASKS_PER_THREAD = 16;

    /** The pairs of the states from one number up to another. Any number of threads may call it. */
    PairTable<A> part(int from, int to) {
        if (!sequential) {
            return generatePart(from, to);
        }
        synchronized (this) {
            return generatePart(from, to);
        }
    }

    private PairTable<A> generatePart(int from, int to) {
        Numbering<A> actions = new Numbering<>();
        IndexedBuilder<S, A> builder = builder(actions);
        // A block has no use for the rewards of single outcomes.
        builder.forgetPayouts();
        Expansion<S, A> expansion = new Expansion<>(dynamics, states, actions);
        long work = 0;
        for (int done = from; done < to; ) {
            int end = (int) Math.min(to, (long) done + statesOfTask(done - from, work));
            expansion.describe(done, end);
            work += end - done + expansion.number();
            expansion.feed(builder);
            builder.expectTimes((double) (to - from) / (end - from), Long.MAX_VALUE);
            done = end;
        }
        return builder.buildPart(from, to);
    }

    /**
     * All pairs, or null if they would take more than so many bytes. It goes in batches. Threads describe runs of known states
     * side by side, while one of them builds the batch before; then one thread numbers what they found, in order. Once the
     * builder is too large, only the numbering goes on.
     */
    synchronized @Nullable PairTable<A> whole(long bytes) {
        Numbering<A> actions = new Numbering<>();
        IndexedBuilder<S, A> builder = builder(actions);
        int threads = sequential ? 1 : Runtime.getRuntime().availableProcessors();
        // Two batches take turns with these, so that their arrays are reused.
        List<List<Expansion<S, A>>> reused = List.of(new ArrayList<>(), new ArrayList<>());
        List<Expansion<S, A>> before = List.of();
        boolean shared = false;
        long work = 0;
        try (WorkerPool pool = new WorkerPool(threads)) {
            for (int done = 0, turn = 0;
                    done < states.size() && (builder != null || !states.isClosed());
                    turn = 1 - turn) {
                int each = statesOfTask(done, work);
                int end = (int) Math.min(states.size(), done + (long) TASKS_PER_THREAD * threads * each);
                int tasks = (end - done + each - 1) / each;
                if (!shared && threads > 1 && tasks > 1) {
                    shared = !isInitializingClass();
                    threads = shared ? threads : 1;
                }
                while (reused.get(turn).size() < tasks) {
                    reused.get(turn).add(new Expansion<>(dynamics, states, actions));
                }
                List<Expansion<S, A>> batch = reused.get(turn).subList(0, tasks);
                describe(batch, done, end, before, builder, shared && tasks > 1 ? pool : WorkerPool.SERIAL);
                work += end - done;
                for (Expansion<S, A> expansion : batch) {
                    work += expansion.number();
                }
                if (builder != null && done > 0 && states.isClosed()) {
                    builder.expectTimes((double) states.size() / done, bytes);
                }
                checkSize();
                builder = builder == null || builder.bytes() > bytes ? null : builder;
                before = batch;
                done = end;
            }
        }
        states.close();
        feed(before, builder);
        return builder == null || builder.bytes() > bytes
                ? null
                : builder.build(Exits.DECLARED.inferring()).storage.whole();
    }

    private IndexedBuilder<S, A> builder(Numbering<A> actions) {
        IndexedBuilder<S, A> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
        builder.costs(costs);
        builder.countIsTrusted = true;
        return builder;
    }

    private static int statesOfTask(int done, long work) {
        return done == 0 ? 1 : (int) Math.max(1, (long) ENTRIES_PER_TASK * done / work);
    }

    /** Shares the states from one number up to another among a batch, and meanwhile builds the batch before. */
    private void describe(
            List<Expansion<S, A>> batch,
            int from,
            int to,
            List<Expansion<S, A>> before,
            @Nullable IndexedBuilder<S, A> builder,
            WorkerPool pool) {
        IntUnaryOperator first = task -> from + WorkerPool.cut(to - from, task, batch.size());
        pool.run(1 + batch.size(), task -> {
            if (task == 0) {
                feed(before, builder);
            } else {
                batch.get(task - 1).describe(first.applyAsInt(task - 1), first.applyAsInt(task));
            }
        });
    }

    private void feed(List<Expansion<S, A>> batch, @Nullable IndexedBuilder<S, A> builder) {
        if (builder != null) {
            batch.forEach(expansion -> expansion.feed(builder));
        }
    }

    private void checkSize() {
        if (states.size() > maxStates && !states.isClosed()) {
            throw new ModelException("the model has over " + maxStates + " states, the last of them '"
                    + states.get(states.size() - 1) + "'. If a variable grows without end, cap it; if the model is that"
                    + " large, number its states with a Space, or raise the limit with Mdp.explorer(...).maxStates(n)");
        }
    }

    /** Another thread would wait for ever to run a lambda of a class that this thread is still initialising. */
    private static boolean isInitializingClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
}
