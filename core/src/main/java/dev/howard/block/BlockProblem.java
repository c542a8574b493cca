package dev.howard.block;

import dev.howard.operator.Backups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block as something to maximise. It holds no states, and nothing else of its model.
 *
 * @param <A> the type of actions
 */
public final class BlockProblem<A> implements Serializable {
    private static final long serialVersionUID = 1L;

    public final Window window;

    final transient SparseProblem problem;

    /** What it remembers makes later passes faster, and never changes their result. One step at a time uses it. */
    final transient Backups backups;

    /** Whether the process can end here. That it can leave for the border does not count. */
    final boolean mayEnd;

    private final ProblemKind kind;
    private final ActionNames<A> actions;

    BlockProblem(Window window, ProblemKind kind, boolean mayEnd, ActionNames<A> actions) {
        this.window = window;
        this.kind = kind;
        this.problem = new SparseProblem(window.choices, kind);
        this.backups = new Backups(problem, WorkerPool.SERIAL);
        this.mayEnd = mayEnd;
        this.actions = actions;
    }

    /** The actions of a policy of its own states: null where there is none. */
    public List<@Nullable A> actions(int[] policy) {
        return actions.of(policy);
    }

    /** The same pairs in another problem. */
    BlockProblem<A> with(SparseProblem other) {
        return new BlockProblem<>(window.with(other.choices()), other.kind(), mayEnd, actions);
    }

    /** A copy with only the pairs of a policy of its own states, for steps that do not improve. */
    BlockProblem<A> following(int[] policy) {
        return new BlockProblem<>(window.following(spread(policy)), kind, mayEnd, actions);
    }

    /** For a problem in which no state has a choice: a copy without the rows and the border that it does not use. */
    public BlockProblem<A> compacted() {
        return new BlockProblem<>(window.following(window.choices.firstPairs()), kind, mayEnd, actions);
    }

    /** A policy of its own states, as one of all states of its window. */
    int[] spread(int[] policy) {
        int[] all = Vectors.filled(window.choices.states, Choices.NONE);
        System.arraycopy(policy, 0, all, window.first, window.count);
        return all;
    }

    int[] own(int[] all) {
        return Arrays.copyOfRange(all, window.first, window.first + window.count);
    }

    double[] own(double[] all) {
        return Arrays.copyOfRange(all, window.first, window.first + window.count);
    }

    private Object readResolve() {
        return new BlockProblem<>(window, kind, mayEnd, actions);
    }

    /** Grows to its full size, for a cache that measures it only once. */
    public void reserve() {
        backups.reserve();
    }

    /** With what its passes remember, at most. */
    public long bytes() {
        return window.bytes() + (window.choices.hasChoice ? window.bytes() / 2 : 0);
    }
}
