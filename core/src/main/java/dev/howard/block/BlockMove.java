package dev.howard.block;

import dev.howard.block.BlockStep.Work;
import dev.howard.certify.Residual;
import dev.howard.certify.Shaping;
import dev.howard.certify.Tolerance;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;

/**
 * One block's work on some values: a Bellman pass for the proof, and then a move towards the optimum. By own state.
 *
 * @param policy that the pass chose
 * @param backup its action values
 * @param nextPolicy that the move ends with
 * @param next the values that the move ends with
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record BlockMove(Residual residual, int[] policy, double[] backup, int[] nextPolicy, double[] next) {
    /** How finely a block is solved, relative to its move. Mixing steps works best if each is nearly exact. */
    private static final Tolerance TOLERANCE_OF_A_SOLVE = new Tolerance(0.1, Double.POSITIVE_INFINITY);

    /** The values and the first policy, which it changes, are by state of the window. */
    static BlockMove backUp(BlockProblem<?> block, double[] values, int[] policy, double tie) {
        Window window = block.window;
        double[] all = new double[values.length];
        double forgone;
        synchronized (block) {
            forgone = block.backups.improve(values, policy, state -> tie, all).forgone();
        }
        Residual residual =
                Residual.among(block.problem, values, all, forgone, window.first(), window.first() + window.count());
        int[] chosen = block.own(policy);
        double[] backup = block.own(all);
        return new BlockMove(residual, chosen, backup, chosen, backup);
    }

    /**
     * Takes the values out of the problem, and measures their residual by the advantages. The border is then worth 0, as terminal
     * states are, so the loop can find what the own states lack, if the step says to solve.
     *
     * @param informed whether the first policy is worth starting from
     */
    static BlockMove byAdvantages(
            BlockProblem<?> block, double[] values, int[] policy, BlockStep step, boolean informed) {
        Window window = block.window;
        SparseProblem rest = Shaping.without(values, block.problem, WorkerPool.SERIAL);
        double[] lack = new double[values.length];
        GreedyBackup greedy = new GreedyBackup(rest, lack, policy, state -> step.tie())
                .using(new double[rest.choices().rows.count], null);
        double[] change = new double[values.length];
        double[] backup = new double[values.length];
        for (int state = window.first(); state < window.first() + window.count(); state++) {
            change[state] = rest.choices().isTerminal(state) ? -values[state] : greedy.apply(state);
            backup[state] = values[state] + change[state];
        }
        Residual residual = Shaping.residual(window.with(rest.choices()), policy, change, backup);
        int[] chosen = block.own(policy);
        if (step.work() == Work.SOLVE) {
            SparseProblem exact = rest.with(rest.choices().withRewards(rest.choices().reward, null));
            Guess guess = new Guess(policy, lack, null, informed);
            lack = ProvenSolver.estimate(exact, guess, TOLERANCE_OF_A_SOLVE, Run.unlimited(WorkerPool.SERIAL));
        }
        Vectors.add(lack, values);
        return new BlockMove(residual, chosen, block.own(backup), block.own(policy), block.own(lack));
    }
}
