package dev.howard.operator;

import dev.howard.certify.Residual;
import dev.howard.evaluate.Accuracy;
import dev.howard.evaluate.Chain;
import dev.howard.evaluate.Evaluator;
import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.evaluate.Evaluators;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/** The Bellman operator of a problem that is in memory. It moves a {@link Guess} on, in place. */
public final class StoredOperator implements BellmanOperator {
    /** A typical number is the median of so many. */
    private static final int SAMPLE_SIZE = 33;

    public final SparseProblem problem;
    public final Guess guess;

    /** By state, from the last pass: the policy's action value, and that minus the value. Good until the values move. */
    public final double[] backup;

    public final double[] change;

    /** Whether the policy has changed since it was last evaluated. A schedule may know better, and set it. */
    public boolean policyIsNew = true;

    private final WorkerPool pool;
    private final Backups backups;
    private final Consumer<double[]> boundary;
    private final Evaluator evaluator;
    private final Damping damping;
    private final double[] correction;

    /** Whether an evaluation is a fixed number of plain sweeps. */
    private final boolean truncated;

    private boolean hasPolicy;
    private long changedInPlace;

    /** For an average, about what a step earns under the last policy; otherwise 0. */
    private double gain;

    public StoredOperator(SparseProblem problem, Guess guess, Run run) {
        this(problem, guess, run, _ -> {});
    }

    /** {@code boundary} writes into each backup what the equation does not give, such as the value of a target. */
    public StoredOperator(SparseProblem problem, Guess guess, Run run, Consumer<double[]> boundary) {
        this.problem = problem;
        this.guess = guess;
        this.boundary = boundary;
        pool = run.pool();
        backups = new Backups(problem, pool);
        backup = new double[problem.states()];
        change = new double[problem.states()];
        correction = new double[problem.states()];
        truncated = run.isTruncated();
        evaluator = Evaluators.of(problem.choices(), run);
        Choices.Clock clock = problem.choices().clock;
        damping = new Damping(
                !truncated && !(problem.kind() instanceof Discounted),
                !problem.choices().mayEnd,
                clock == null ? 1 : clock.leastPace());
        hasPolicy = guess.isComplete(problem.choices());
    }

    @Override
    public Pass improve(IntToDoubleFunction tie) {
        Backups.Changes changes = backups.improve(guess.values(), guess.policy(), tie, backup);
        long changed = changes.changed() + changedInPlace;
        changedInPlace = 0;
        policyIsNew |= changed > 0;
        hasPolicy = true;
        return new Pass(changed, measure(changes.forgone()));
    }

    @Override
    public Residual residual() {
        backups.follow(guess.values(), guess.policy(), backup);
        return measure(0);
    }

    /** Solves {@code x = change + discount * P x} for what the values lack, and adds that. */
    @Override
    public Effort evaluate(Accuracy accuracy) {
        boolean closed = !problem.choices().mayEnd;
        // What all residuals share is made up for at once, which leaves the evaluator the rest.
        double common = closed && accuracy.isUniform() && !truncated ? typical(change) : 0;
        Vectors.shift(change, -common, pool);
        damping.prepare(policyIsNew);
        Chain chain = new Chain(damped(), backups.rowsOf(guess.policy()), backup);
        Effort effort = evaluator.solve(chain, change, correction, accuracy);
        double[] values = guess.values();
        pool.forEach(values.length, values.length, (from, to) -> Vectors.add(values, 1, correction, from, to));
        if (problem.kind() instanceof Discounted discounted) {
            Vectors.shift(values, common / discounted.leak(), pool);
        } else if (closed) {
            Vectors.shift(values, -Range.of(values, pool).middle(), pool);
        }
        if (damping.amount > 0) {
            gain = closed ? common + damping.amount * typical(correction) : 0;
            damping.adapt(Range.of(correction, pool), Range.of(change, pool).size(), policyIsNew, effort.isExact());
        }
        policyIsNew = false;
        return effort;
    }

    @Override
    public void advance() {
        System.arraycopy(backup, 0, guess.values(), 0, backup.length);
    }

    /** Gauss-Seidel improvement: each state in turn takes its best action and value. Returns the changes of action. */
    public int improveInPlace(int[] order, IntToDoubleFunction tie) {
        GreedyBackup greedy = new GreedyBackup(problem, guess.values(), guess.policy(), tie);
        new InPlaceBackups(problem.choices(), guess.values(), greedy).apply(order, 0, order.length, gain);
        changedInPlace += greedy.changed();
        return greedy.changed();
    }

    /** The same on all threads, for an order that has each state once. It is then in place within each thread's part. */
    public int improveInParts(int[] order, IntToDoubleFunction tie) {
        int changed = InPlaceBackups.inParts(problem, guess, order, tie, gain, pool);
        changedInPlace += changed;
        return changed;
    }

    /** Whether there is a policy to evaluate yet. */
    public boolean hasPolicy() {
        return hasPolicy;
    }

    /** The problem as an evaluation sees it. */
    public SparseProblem damped() {
        return new SparseProblem(problem.choices(), problem.kind().damped(damping.amount));
    }

    private Residual measure(double forgone) {
        boundary.accept(backup);
        return Residual.measure(problem, guess.values(), backup, forgone, change, pool);
    }

    /** Where only a few states are off, taking the median away leaves the others at rest. */
    private static double typical(double[] numbers) {
        double[] sample = new double[Math.min(numbers.length, SAMPLE_SIZE)];
        Arrays.setAll(sample, i -> numbers[WorkerPool.cut(numbers.length, i, sample.length)]);
        Arrays.sort(sample);
        return sample[sample.length / 2];
    }
}
