package dev.howard.model;

import dev.howard.kernel.Team;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds all states that can be reached from given ones, on all cores. States are numbered breadth first, the same way
 * each time, however many threads there are.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Explorer<S, A> {
    /** The default for {@link #maxStates}. */
    public static final int MAX_STATES = 20_000_000;

    /** A task takes about so many transitions: enough to be worth a thread, few enough to stay in its cache. */
    private static final int TASK_SIZE = 1024;

    private final Dynamics<S, A> dynamics;
    private final Map<String, Predicate<? super S>> labels = new LinkedHashMap<>();
    private int maxStates = MAX_STATES;
    private boolean sequential;
    private boolean costs;

    Explorer(Dynamics<S, A> dynamics) {
        this.dynamics = dynamics;
    }

    /** Names the states that pass a test, so that an objective may take them as its target. */
    public Explorer<S, A> label(String name, Predicate<? super S> test) {
        labels.put(name, test);
        return this;
    }

    /** Sets how many states may be found before the model is refused as endless. */
    public Explorer<S, A> maxStates(int limit) {
        maxStates = limit;
        return this;
    }

    /** Calls the dynamics from the calling thread alone, for those that are not safe to share. */
    public Explorer<S, A> sequential() {
        sequential = true;
        return this;
    }

    /** Says that the rewards are costs, so that it is plus infinity that removes an action. */
    public Explorer<S, A> costs() {
        costs = true;
        return this;
    }

    /**
     * Explores from start states, which get the first numbers and the label {@value Mdp#START}.
     *
     * @throws ModelException if the model is not valid, or has too many states
     */
    public Mdp<S, A> explore(Collection<? extends S> starts) {
        Numbering<S> states = new Numbering<>();
        Numbering<A> actions = new Numbering<>();
        IndexedBuilder<S, A> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
        builder.costs(costs);
        starts.forEach(states::add);
        builder.label(Mdp.START).set(0, states.size());
        expandAll(states, actions, builder);
        labels.forEach((name, test) -> {
            BitSet members = builder.label(name);
            members.clear();
            IntStream.range(0, states.size())
                    .filter(state -> test.test(states.get(state)))
                    .forEach(members::set);
        });
        return builder.build(Exits.DECLARED.inferring());
    }

    /**
     * Goes in waves. Threads describe runs of known states side by side, while one of them builds the wave before; then
     * one thread numbers what they found, in order.
     */
    private void expandAll(Numbering<S> states, Numbering<A> actions, IndexedBuilder<S, A> builder) {
        int threads = sequential ? 1 : Runtime.getRuntime().availableProcessors();
        Wave<S, A> wave = new Wave<>(dynamics, states, actions);
        Wave<S, A> before = new Wave<>(dynamics, states, actions);
        boolean shared = false;
        long work = 0;
        try (Team team = new Team(threads)) {
            for (int done = 0; done < states.size(); ) {
                int each = done == 0 ? 1 : (int) Math.max(1, (long) TASK_SIZE * done / work);
                int end = (int) Math.min(states.size(), done + 16L * threads * each);
                if (!shared && threads > 1 && end - done > each) {
                    shared = !isInitializingClass();
                    threads = shared ? threads : 1;
                }
                wave.plan(done, end, each);
                describe(wave, before, builder, shared && end - done > each ? team : new Team(1));
                work += end - done + wave.number();
                done = end;
                checkSize(states);
                Wave<S, A> spare = before;
                before = wave;
                wave = spare;
            }
        }
        before.feed(builder);
    }

    private void describe(Wave<S, A> wave, Wave<S, A> before, IndexedBuilder<S, A> builder, Team team) {
        team.run(1 + wave.tasks(), task -> {
            if (task == 0) {
                before.feed(builder);
            } else {
                wave.describe(task - 1);
            }
        });
    }

    private void checkSize(Numbering<S> states) {
        if (states.size() > maxStates) {
            throw new ModelException("the model has over " + maxStates + " states, the last of them '"
                    + states.get(states.size() - 1) + "'. If a variable grows without end, cap it;"
                    + " if the model is that large, raise the limit with Mdp.explorer(...).maxStates(n)");
        }
    }

    /** Another thread would wait for ever to run a lambda of a class that this thread is still initialising. */
    private static boolean isInitializingClass() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
}
