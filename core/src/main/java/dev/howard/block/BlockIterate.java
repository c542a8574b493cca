package dev.howard.block;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the iteration stands in the own states of one block. Only a fresh copy is ever changed, so a step can be taken
 * again.
 */
public final class BlockIterate implements Serializable, Cloneable {
    private static final long serialVersionUID = 1L;

    private BlockReport report = BlockReport.of(0, false);

    /** The policy to go on from, and whether it is worth that. */
    private int[] policy;

    private boolean informed;
    private AndersonHistory history;

    /** The policy of the last improving pass, and its action values: what the bounds are about. */
    private int[] proven;

    private double[] backup;
    private @Nullable BoundedValues answer;

    /** While a bound is being narrowed: which, and the values that have been taken out of the problem. */
    private @Nullable Side side;

    private double[] base = {};

    private BlockIterate(int[] policy, double[] values) {
        this.policy = this.proven = policy;
        this.backup = values;
        this.history = AndersonHistory.of(values);
    }

    /** So many states, with values of 0 and no choice made. */
    static BlockIterate blank(int states) {
        return new BlockIterate(Vectors.filled(states, NONE), new double[states]);
    }

    /** The first actions, and some values by own state, of which those of terminal states count as 0. */
    public static BlockIterate start(BlockProblem<?> piece, double[] values) {
        int[] policy = piece.own(piece.window.choices.firstPairs());
        double[] kept = new double[policy.length];
        for (int state = 0; state < kept.length; state++) {
            kept[state] = policy[state] == NONE ? 0 : values[state];
        }
        return new BlockIterate(policy, kept);
    }

    /** Of the step or the change that made it. */
    public BlockReport report() {
        return report;
    }

    int[] policy() {
        return policy;
    }

    /** By own state, the pair that the answer is to have. */
    int[] provenPolicy() {
        return side == Side.UPPER ? answer().policy : proven;
    }

    /** The answer for its own states, once the coordinator is done. */
    public BoundedValues answer() {
        return Objects.requireNonNull(answer);
    }

    /** What a step must see of its own states: one vector or, in all shards alike, two. The caller must not change them. */
    public List<double[]> values(BlockStep order) {
        double[] values = history.mixed(order.start(), policy);
        return side == null ? List.of(values) : List.of(values, base);
    }

    /**
     * Carries out an order.
     *
     * @param block the block or, for an order that does not improve, its {@linkplain BlockProblem#following policy's part}
     * @param seen the {@link #values}, by state of the block's window
     */
    public BlockIterate step(BlockProblem<?> block, List<double[]> seen, BlockStep order) {
        if (order.work() == BlockStep.Work.FINISH) {
            return finish(block, order.tolerance());
        }
        BlockProblem<?> piece =
                side == null ? block : block.with(side.rest(seen.get(1), block.problem, new WorkerPool(1)));
        double[] values = seen.get(0);
        boolean solving = order.work() == BlockStep.Work.SOLVE;
        int[] start = order.improving() ? piece.spread(policy) : piece.window.choices.firstPairs();
        BlockMove move = solving
                ? BlockMove.solve(piece, values, start, order.tie(), informed)
                : BlockMove.backUp(piece, values, start, order.tie());
        double[] moved = new double[solving ? move.next.length : 0];
        for (int state = 0; state < moved.length; state++) {
            moved[state] = move.next[state] - values[piece.window.first + state];
        }
        BlockIterate next = copy();
        next.history = history.then(order.start().kept, move.next, moved);
        if (order.improving()) {
            next.policy = move.nextPolicy;
            next.informed |= solving;
            next.proven = move.policy;
            next.backup = move.backup;
        }
        next.report = new BlockReport(
                move.residual, Vectors.differences(policy, next.policy), next.history.products(), false);
        return next;
    }

    private BlockIterate finish(BlockProblem<?> piece, Tolerance tolerance) {
        BoundedValues all = ProvenSolver.values(
                piece.problem, Guess.blank(piece.problem.states()), tolerance, Run.unlimited(new WorkerPool(1)));
        BoundedValues own = new BoundedValues(
                piece.own(all.policy), piece.own(all.value), piece.own(all.lower), piece.own(all.upper));
        BlockIterate next = copy();
        next.proven = own.policy;
        next.answer = own;
        next.report = BlockReport.of(own.bound(), tolerance.excess(own) <= 1);
        return next;
    }

    /**
     * With the answer that follows from the bounds that all blocks proved together.
     *
     * @param largest a size that some value of the model has at least
     */
    BlockIterate concluded(UniformBounds bounds, Tolerance tolerance, double largest) {
        BoundedValues found = bounds.answer(state -> proven[state] == NONE, proven, backup);
        BoundedValues whole = side == null ? found : side.narrowed(answer(), base, found);
        BlockIterate next = copy();
        next.answer = whole;
        next.report = BlockReport.of(whole.bound(), tolerance.excess(whole, largest) <= 1);
        return next;
    }

    /** Ready to solve for what the values of its first answer lack. */
    BlockIterate narrowing(Side bound) {
        BlockIterate next = copy();
        next.base = side == null ? answer().value : base;
        next.history = AndersonHistory.of(new double[policy.length]);
        next.side = bound;
        return next;
    }

    private BlockIterate copy() {
        try {
            return (BlockIterate) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
