package dev.howard.block;

import dev.howard.certify.Residual;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;

/** One block's work on some values: a Bellman pass for the proof, and then a move towards the optimum. By own state. */
final class BlockMove {
    /** How finely a block is solved, relative to its move. Mixing steps works best if each is nearly exact. */
    private static final Tolerance FINE = new Tolerance(0.1, Double.POSITIVE_INFINITY);

    final Residual residual;

    /** The policy that the pass chose, and its action values. */
    final int[] policy;

    final double[] backup;

    /** The policy and the values that the move ends with. */
    final int[] nextPolicy;

    final double[] next;

    private BlockMove(
            BlockProblem<?> piece, Residual residual, int[] policy, double[] backup, int[] nextPolicy, double[] next) {
        this.residual = piece.mayEnd ? residual.withExit() : residual;
        this.policy = policy;
        this.backup = backup;
        this.nextPolicy = nextPolicy;
        this.next = next;
    }

    /** The values and the policy are by state of the window, and the policy is spoilt. */
    static BlockMove backUp(BlockProblem<?> piece, double[] values, int[] policy, double tie) {
        Window window = piece.window;
        double[] all = new double[values.length];
        double forgone;
        synchronized (piece) {
            forgone = piece.bellman.improve(values, policy, state -> tie, all).forgone();
        }
        Residual residual =
                Residual.among(piece.problem, values, all, forgone, window.first, window.first + window.count);
        int[] chosen = piece.own(policy);
        double[] backup = piece.own(all);
        return new BlockMove(piece, residual, chosen, backup, chosen, backup);
    }

    /**
     * With the values taken out of the problem, the border is worth 0, as terminal states are. So the one loop finds what
     * the own states lack.
     *
     * @param informed whether the policy is worth starting from
     */
    static BlockMove solve(BlockProblem<?> piece, double[] values, int[] policy, double tie, boolean informed) {
        Window window = piece.window;
        WorkerPool pool = new WorkerPool(1);
        SparseProblem rest = Shaping.without(values, piece.problem, pool);
        double[] backup = new double[values.length];
        Residual residual =
                Shaping.improve(rest.choices(), values, policy, tie, backup, window.first, window.first + window.count);
        int[] chosen = piece.own(policy);
        Guess guess = new Guess(policy, new double[values.length], null, informed);
        double[] next = ProvenSolver.estimate(
                rest.with(rest.choices().withRewards(rest.choices().reward, null)), guess, FINE, Run.unlimited(pool));
        Vectors.add(next, values);
        return new BlockMove(piece, residual, chosen, piece.own(backup), piece.own(policy), piece.own(next));
    }
}
