package dev.howard.operator;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.MixedRows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The soft Bellman operator of a problem in memory, whose greedy policy is the softmax. That policy's transitions are the
 * operator's derivative, so to evaluate it is to take a step of Newton's method (Rust, 1987).
 */
public final class SoftOperator implements BellmanOperator {
    /** The verifier sums in another way, and its rounding must fit within the noise too. */
    private static final double ROOM_FOR_A_VERIFIER = 3;

    private static final int MOST_CALLS = 4;

    /** Its policy holds each state's likeliest pair. */
    public final Guess guess;

    public final SoftBackups backups;
    public final double temperature;

    /** By state, from the last pass. */
    public final double[] backup;

    private final SparseProblem problem;

    private final WorkerPool pool;
    private final Consumer<double[]> boundary;
    private final Run run;
    private final double[] change;
    private final int mostActions;
    private @Nullable MixedRows mixed;

    /** {@code boundary} is as for a {@link StoredOperator}. */
    public SoftOperator(SparseProblem problem, double temperature, Guess guess, Run run, Consumer<double[]> boundary) {
        this.problem = problem;
        this.temperature = temperature;
        this.guess = guess;
        this.boundary = boundary;
        this.run = run.auxiliary();
        pool = run.pool();
        backups = new SoftBackups(problem, temperature, pool);
        backup = new double[problem.states()];
        change = new double[problem.states()];
        mostActions = IntStream.range(0, problem.states())
                .map(problem.choices()::actions)
                .max()
                .orElse(0);
    }

    /** The softmax has no ties to break. */
    @Override
    public Pass improve(IntToDoubleFunction tie) {
        int changed = backups.apply(guess.values(), guess.policy(), backup);
        boundary.accept(backup);
        Residual plain = Residual.measure(problem, guess.values(), backup, 0, change, pool);
        // The actions that count are within a few times the greatest bonus of the backup.
        double largestQ = plain.backup().size() + 3 * temperature * Math.log(mostActions);
        double noise = ROOM_FOR_A_VERIFIER
                        * problem.noise(
                                largestQ, plain.backup().size() + plain.change().size())
                + SoftBackups.error(mostActions, temperature, plain.backup().size());
        return new Pass(changed, new Residual(plain.change(), plain.backup(), 0, noise));
    }

    /** The policy is always that of the values. */
    @Override
    public Residual residual() {
        return improve(GreedyBackup.NO_TIE).residual();
    }

    /** Solves {@code x = change + discount * P x} for what the values lack, and adds that. */
    @Override
    public Effort evaluate(Accuracy accuracy) {
        mixed = mixed == null ? new MixedRows(problem.choices(), pool) : mixed;
        Choices chain = mixed.chain(backups.share, accuracy.reduction() * problem.leak(), change);
        Guess correction = new Guess(chain.firstPairs(), new double[problem.states()]);
        StoredOperator step = new StoredOperator(problem.with(chain), correction, run);
        double distance = step.residual().change().radius();
        double target = accuracy.target(distance);
        int sweeps = 0;
        // An evaluator may return early, to try another method at the next call.
        for (int call = 0; call < MOST_CALLS && !run.mustStop(); call++) {
            Effort effort = step.evaluate(new Accuracy(target / distance, null));
            sweeps += effort.sweeps();
            distance = effort.reached() ? 0 : step.residual().change().radius();
            if (!(distance > target)) {
                break;
            }
        }
        Vectors.add(guess.values(), correction.values());
        return new Effort(sweeps, distance <= target);
    }

    @Override
    public void advance() {
        System.arraycopy(backup, 0, guess.values(), 0, backup.length);
    }
}
