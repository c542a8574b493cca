package dev.howard.block;

import dev.howard.certify.Residual;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.iterate.Engine;
import dev.howard.iterate.Guess;
import dev.howard.iterate.Run;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Team;
import dev.howard.kernel.Vectors;
import dev.howard.kernel.Window;

/** One block's work on some values: a Bellman pass for the proof, and then a move towards the optimum. By own state. */
final class Move {
    /** How finely a block is solved, relative to its move. Mixing steps works best if each is nearly exact. */
    private static final Tolerance FINE = new Tolerance(0.1, Double.POSITIVE_INFINITY);

    final Residual residual;

    /** The policy that the pass chose, and its action values. */
    final int[] policy;

    final double[] backup;

    /** The policy and the values that the move ends with. */
    final int[] nextPolicy;

    final double[] next;

    private Move(Piece<?> piece, Residual residual, int[] policy, double[] backup, int[] nextPolicy, double[] next) {
        this.residual = piece.mayEnd ? residual.withExit() : residual;
        this.policy = policy;
        this.backup = backup;
        this.nextPolicy = nextPolicy;
        this.next = next;
    }

    /** The values and the policy are by state of the window, and the policy is spoilt. */
    static Move backUp(Piece<?> piece, double[] values, int[] policy, double tie) {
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
        return new Move(piece, residual, chosen, backup, chosen, backup);
    }

    /**
     * With the values taken out of the problem, the border is worth 0, as terminal states are. So the one loop finds what
     * the own states lack.
     *
     * @param informed whether the policy is worth starting from
     */
    static Move solve(Piece<?> piece, double[] values, int[] policy, double tie, boolean informed) {
        Window window = piece.window;
        Team team = new Team(1);
        Problem rest = Shaping.without(values, piece.problem, team);
        double[] backup = new double[values.length];
        Residual residual =
                Shaping.improve(rest.choices(), values, policy, tie, backup, window.first, window.first + window.count);
        int[] chosen = piece.own(policy);
        Guess guess = new Guess(policy, new double[values.length], null, informed);
        double[] next = Engine.estimate(
                rest.with(rest.choices().withRewards(rest.choices().reward, null)), guess, FINE, Run.unlimited(team));
        Vectors.add(next, values);
        return new Move(piece, residual, chosen, piece.own(backup), piece.own(policy), piece.own(next));
    }
}
