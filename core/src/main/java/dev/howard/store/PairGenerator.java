package dev.howard.store;

import dev.howard.model.Dynamics;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.sparse.WorkerPool;
import org.jspecify.annotations.Nullable;

/** Makes transitions from dynamics: all of them, on all cores and finding new states on the way, or those of a block. */
public final class PairGenerator<S, A> implements PairSource<A> {
    /** A task takes about so many transitions: enough to be worth a thread, few enough to stay in its cache. */
    private static final int TASK_SIZE = 1024;

    private final Dynamics<S, A> dynamics;
    private final Numbering<S> states;
    private final boolean costs;
    private final boolean sequential;
    private final int maxStates;

    /** The states grow during the first call of {@link #whole}, unless they are closed. */
    public PairGenerator(
            Dynamics<S, A> dynamics, Numbering<S> states, boolean costs, boolean sequential, int maxStates) {
        this.dynamics = dynamics;
        this.states = states;
        this.costs = costs;
        this.sequential = sequential;
        this.maxStates = maxStates;
    }

    @Override
    public PairTable.Part<A> part(int from, int to) {
        if (!sequential) {
            return generate(from, to);
        }
        synchronized (this) {
            return generate(from, to);
        }
    }

    private PairTable.Part<A> generate(int from, int to) {
        Numbering<A> actions = new Numbering<>();
        IndexedBuilder<S, A> builder = builder(actions);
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
     * Goes in waves. Threads describe runs of known states side by side, while one of them builds the wave before; then
     * one thread numbers what they found, in order. Once the builder is too large, only the numbering goes on.
     */
    @Override
    public synchronized @Nullable PairTable<A> whole(long bytes) {
        Numbering<A> actions = new Numbering<>();
        IndexedBuilder<S, A> builder = builder(actions);
        int threads = sequential ? 1 : Runtime.getRuntime().availableProcessors();
        ExpansionBatch<S, A> wave = new ExpansionBatch<>(dynamics, states, actions);
        ExpansionBatch<S, A> before = new ExpansionBatch<>(dynamics, states, actions);
        boolean shared = false;
        long work = 0;
        try (WorkerPool pool = new WorkerPool(threads)) {
            for (int done = 0; done < states.size() && (builder != null || !states.isClosed()); ) {
                int each = statesOfTask(done, work);
                int end = (int) Math.min(states.size(), done + 16L * threads * each);
                if (!shared && threads > 1 && end - done > each) {
                    shared = !isInitializingClass();
                    threads = shared ? threads : 1;
                }
                wave.plan(done, end, each);
                describe(wave, before, builder, shared && end - done > each ? pool : new WorkerPool(1));
                work += end - done + wave.number();
                if (builder != null && done > 0 && states.isClosed()) {
                    builder.expectTimes((double) states.size() / done, bytes);
                }
                done = end;
                checkSize();
                builder = builder == null || builder.bytes() > bytes ? null : builder;
                ExpansionBatch<S, A> spare = before;
                before = wave;
                wave = spare;
            }
        }
        states.close();
        if (builder == null) {
            return null;
        }
        before.feed(builder);
        return builder.bytes() > bytes
                ? null
                : builder.build(Exits.DECLARED.inferring()).stored();
    }

    private IndexedBuilder<S, A> builder(Numbering<A> actions) {
        IndexedBuilder<S, A> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
        builder.costs(costs);
        builder.trustCount();
        return builder;
    }

    private static int statesOfTask(int done, long work) {
        return done == 0 ? 1 : (int) Math.max(1, (long) TASK_SIZE * done / work);
    }

    private void describe(
            ExpansionBatch<S, A> wave,
            ExpansionBatch<S, A> before,
            @Nullable IndexedBuilder<S, A> builder,
            WorkerPool pool) {
        pool.run(1 + wave.tasks(), task -> {
            if (task > 0) {
                wave.describe(task - 1);
            } else if (builder != null) {
                before.feed(builder);
            }
        });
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
