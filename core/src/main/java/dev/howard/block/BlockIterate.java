package dev.howard.block;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.block.BlockStep.Work;
import dev.howard.certify.BoundedValues;
import dev.howard.certify.Residual;
import dev.howard.certify.Shaping;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the iteration stands in the own states of one block. Only a fresh copy is ever changed, so a step can be taken
 * again.
 */
public final class BlockIterate implements Serializable, Cloneable {
    private static final long serialVersionUID = 1L;

    private BlockReport report = BlockReport.of(new double[0], 0, 0);

    /** The policy to go on from, and whether it is worth that. */
    private int[] policy;

    private boolean informed;
    private Anderson.History history;

    /** The policy of the last improving pass, and its action values: what the bounds are about. */
    private int[] proven;

    private double[] backup;
    private @Nullable BoundedValues answer;

    /** The values that have been taken out of the problem, if any; the steps then solve for what they lack. */
    private double @Nullable [] base;

    /** The bound that is being narrowed, if one is. */
    private @Nullable Side side;

    private BlockIterate(int[] policy, double[] values) {
        this.policy = this.proven = policy;
        this.backup = values;
        this.history = Anderson.History.of(values);
    }

    /** So many states, with values of 0 and no choice made. */
    static BlockIterate blank(int states) {
        return new BlockIterate(Vectors.filled(states, NONE), new double[states]);
    }

    /** The first actions, and some values by own state, of which those of terminal states count as 0. */
    public static BlockIterate start(BlockProblem<?> problem, double[] values) {
        int[] policy = problem.own(problem.window.choices().firstPairs());
        double[] kept = Vectors.tabulate(policy.length, state -> policy[state] == NONE ? 0 : values[state]);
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

    /** The answer for its own states, once the solver is done. */
    public BoundedValues answer() {
        return Objects.requireNonNull(answer);
    }

    /** What a step must see of its own states: one vector or, in all blocks alike, two. The caller must not change them. */
    public List<double[]> values(BlockStep step) {
        double[] values = history.mixed(step.start(), policy);
        return base == null ? List.of(values) : List.of(values, base);
    }

    /**
     * Carries out a step.
     *
     * @param block the block or, for a step that does not improve, its {@linkplain BlockProblem#following policy's part}
     * @param seen the {@link #values}, by state of the block's window
     */
    public BlockIterate step(BlockProblem<?> block, List<double[]> seen, BlockStep step) {
        if (step.work() == Work.FINISH) {
            return finish(block, step.tolerance());
        }
        if (step.work() == Work.LOW_TRAP || step.work() == Work.HIGH_TRAP) {
            return markOutsideTrap(block, seen.get(0), step);
        }
        BlockProblem<?> problem =
                base == null ? block : block.with(remainder(block.problem, seen.get(1), step.perturbation()));
        double[] values = seen.get(0);
        boolean solving = step.work() == Work.SOLVE;
        int[] start = step.improving()
                ? problem.spread(policy)
                : problem.window.choices().firstPairs();
        Move move = step.work() == Work.BACK_UP
                ? Move.backUp(problem, values, start, step.tie())
                : Move.byAdvantages(problem, values, start, step, informed);

        double[] moved = Vectors.tabulate(
                solving ? move.next().length : 0, state -> move.next()[state] - values[problem.window.first() + state]);
        BlockIterate next = copy();
        next.history = history.then(step.start().kept(), move.next(), moved);
        if (step.improving()) {
            next.policy = move.nextPolicy();
            next.informed |= solving;
            next.proven = move.policy();
            next.backup = move.backup();
        }
        Residual residual = block.mayEnd ? move.residual().withEnd() : move.residual();
        next.report = new BlockReport(residual, Vectors.differences(policy, next.policy), next.history.products(), 0);
        return next;
    }

    private BlockIterate markOutsideTrap(BlockProblem<?> block, double[] marks, BlockStep step) {
        Window window = block.window;
        boolean low = step.work() == Work.LOW_TRAP;
        boolean[] outside = Flags.where(marks.length, state -> marks[state] > 0 || state >= window.numbers().length);
        for (int own = 0; own < window.count(); own++) {
            outside[window.first() + own] |= proven[own] == NONE
                    || low == (backup[own] > step.perturbation().bonus());
        }
        Choices moves = low ? window.choices() : window.choices().following(block.spread(proven));
        boolean[] reached =
                Graph.of(moves, Flags.all(moves.pairs())).reversed(moves.states).reachableFrom(outside);
        double[] marked = Vectors.tabulate(window.count(), own -> reached[window.first() + own] ? 1 : 0);
        BlockIterate next = copy();
        next.history = Anderson.History.of(marked);
        Residual range = new Residual(Range.ZERO, Range.of(marked, 0, marked.length), 0, 0);
        next.report = new BlockReport(range, Arrays.equals(marked, block.own(marks)) ? 0 : 1, new double[0], 0);
        return next;
    }

    /** The problem of what some values lack. */
    private SparseProblem remainder(SparseProblem problem, double[] values, Perturbation perturbation) {
        Choices rest = Shaping.without(values, problem, WorkerPool.SERIAL).choices();
        Choices moved = side == null ? rest : side.moved(rest);
        return new SparseProblem(
                moved.plus(perturbation.bonus()), problem.kind().damped(perturbation.damping()));
    }

    private BlockIterate finish(BlockProblem<?> block, Tolerance tolerance) {
        BoundedValues all =
                ProvenSolver.values(block.problem, Guess.blank(block.problem.states()), tolerance, Run.unlimited());
        BoundedValues own = new BoundedValues(
                block.own(all.policy), block.own(all.value), block.own(all.lower), block.own(all.upper));
        BlockIterate next = answering(own, tolerance.excess(own));
        next.proven = own.policy;
        return next;
    }

    /**
     * With the answer that follows from the bounds that all blocks proved together.
     *
     * @param largest a size that some value of the model has at least
     */
    BlockIterate concluded(UniformBounds bounds, Tolerance tolerance, double largest) {
        BoundedValues found = bounds.answer(state -> proven[state] == NONE, proven, backup);
        BoundedValues whole = side == null || base == null ? found : side.narrowed(answer(), base, found);
        return answering(whole, tolerance.excess(whole, largest));
    }

    /** With the answer that each state has a gain in this range. */
    BlockIterate withGain(Range gain, Tolerance tolerance) {
        BoundedValues found = new UniformBounds(gain.middle(), gain.radius())
                .answer(state -> false, proven, new double[proven.length]);
        return answering(found, tolerance.excess(found));
    }

    private BlockIterate answering(BoundedValues found, double excess) {
        BlockIterate next = copy();
        next.answer = found;
        next.report = BlockReport.of(found.value, found.bound(), excess);
        return next;
    }

    /** Ready to solve for one bound on what the base lacks, or else the values of its first answer. */
    BlockIterate narrowing(Side bound) {
        BlockIterate next = from(base == null ? answer().value : base);
        next.side = bound;
        return next;
    }

    /** Ready to solve for what is lacking after the last backup, and a shift, have been added to the base. */
    BlockIterate corrected(double shift) {
        double[] sum = backup.clone();
        Vectors.shift(sum, shift);
        Vectors.add(sum, base == null ? new double[sum.length] : base);
        return from(sum);
    }

    /** Ready to take steps from values of 0. */
    BlockIterate fromZero() {
        BlockIterate next = copy();
        next.history = Anderson.History.of(new double[policy.length]);
        return next;
    }

    private BlockIterate from(double[] values) {
        BlockIterate next = fromZero();
        next.base = values;
        next.backup = new double[values.length];

        next.report = BlockReport.of(values, 0, 0);
        return next;
    }

    private BlockIterate copy() {
        try {
            return (BlockIterate) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * One block's work on some values: a Bellman pass for the proof, and then a move towards the optimum. By own state.
     *
     * @param policy that the pass chose
     * @param backup its action values
     * @param nextPolicy that the move ends with
     * @param next the values that the move ends with
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Move(Residual residual, int[] policy, double[] backup, int[] nextPolicy, double[] next) {
        /** How finely a block is solved, relative to its move. Mixing steps works best if each is nearly exact. */
        private static final Tolerance TOLERANCE_OF_A_SOLVE = new Tolerance(0.1, Double.POSITIVE_INFINITY);

        /** The values and the first policy, which it changes, are by state of the window. */
        static Move backUp(BlockProblem<?> block, double[] values, int[] policy, double tie) {
            Window window = block.window;
            double[] all = new double[values.length];
            double forgone;
            synchronized (block) {
                forgone =
                        block.backups.improve(values, policy, state -> tie, all).forgone();
            }
            Residual residual = Residual.among(block.problem, values, all, forgone, window.first(), window.end());
            int[] chosen = block.own(policy);
            double[] backup = block.own(all);
            return new Move(residual, chosen, backup, chosen, backup);
        }

        /**
         * Takes the values out of the problem, and measures their residual by the advantages. The border is then worth 0, as terminal
         * states are, so the loop can find what the own states lack, if the step says to solve.
         *
         * @param informed whether the first policy is worth starting from
         */
        static Move byAdvantages(
                BlockProblem<?> block, double[] values, int[] policy, BlockStep step, boolean informed) {
            Window window = block.window;
            SparseProblem rest = Shaping.without(values, block.problem, WorkerPool.SERIAL);
            double[] lack = new double[values.length];
            GreedyBackup greedy = new GreedyBackup(rest, lack, policy, state -> step.tie())
                    .using(new double[rest.choices().rows.count], null);
            double[] change = new double[values.length];
            double[] backup = new double[values.length];
            for (int state = window.first(); state < window.end(); state++) {
                change[state] = rest.choices().isTerminal(state) ? -values[state] : greedy.apply(state);
                backup[state] = values[state] + change[state];
            }
            Residual residual = Shaping.residual(window.with(rest.choices()), policy, change, backup);
            int[] chosen = block.own(policy);
            if (step.work() == Work.SOLVE) {
                SparseProblem exact = rest.with(rest.choices().withRewards(rest.choices().reward, null));
                Guess guess = new Guess(policy, lack, null, informed);
                lack = ProvenSolver.estimate(exact, guess, TOLERANCE_OF_A_SOLVE, Run.unlimited());
            }
            Vectors.add(lack, values);
            return new Move(residual, chosen, block.own(backup), block.own(policy), block.own(lack));
        }
    }
}
