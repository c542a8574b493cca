package dev.howard.certify;

import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds by state, at any discount. Some values {@code v} are within {@code w} of the optimum, and of what a policy
 * earns, if {@code w} pays for every advantage that {@code v} leaves:
 *
 * <pre>advantage(s, a) + discount * P(s, a) w &lt; w(s)</pre>
 *
 * for each pair, where the policy's own advantage counts by its magnitude. For then a backup lowers {@code v + w}, and a
 * backup by the policy raises {@code v - w}. At a discount of 1, that both are strict also proves that the policy ends
 * the process, and that a policy that does not loses without limit.
 *
 * <p>Values that a backup does not raise lie above the optimum, since the operator is monotone (Puterman, Markov Decision
 * Processes, theorem 6.2.2). Finding such a {@code w} is itself a problem to solve, roughly: a margin on the rewards makes room
 * for the error.
 */
public final class StateBounds {
    /** By state, the residual of the policy's own pair, with its error. */
    public final double[] residual;

    private final SparseProblem problem;
    private final WorkerPool pool;

    /** By pair, what {@code w} must pay for: its advantage, rounded up. */
    private final double[] debt;

    private final boolean endsAtZero;

    /** Nothing is proven of values other than 0 in a terminal state. */
    public StateBounds(SparseProblem problem, double[] values, int[] policy, WorkerPool pool) {
        this.problem = problem;
        this.pool = pool;
        endsAtZero = IntStream.range(0, values.length)
                .noneMatch(state -> values[state] != 0 && problem.choices().isTerminal(state));
        debt = new double[problem.choices().pairs()];
        residual = new double[problem.states()];
        Shaping.forEachPair(values, problem, pool, (state, pair, advantage, error) -> {
            double owed = (pair == policy[state] ? Math.abs(advantage) : advantage) + error;
            debt[pair] = owed + 4 * Choices.ROUNDOFF * Math.abs(owed);
            if (pair == policy[state]) {
                residual[state] = owed;
            }
        });
    }

    /**
     * Returns a proven {@code w}, or null. Call it once.
     *
     * @param margin by state, a positive amount; the smaller, the tighter the bounds and the harder they are to find
     * @param solver solves a problem until each residual is well within the margin. It is not trusted
     */
    public double @Nullable [] prove(double[] margin, Function<SparseProblem, double[]> solver) {
        if (!endsAtZero) {
            return null;
        }
        Choices choices = problem.choices();
        pool.forEachItem(choices.states, choices.pairs(), state -> {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                debt[pair] += margin[state];
            }
        });
        SparseProblem paying = problem.with(choices.withRewards(debt, null));
        double[] w = solver.apply(paying);
        for (int state = 0; state < w.length; state++) {
            w[state] = choices.isTerminal(state) ? 0 : w[state];
        }
        AtomicBoolean holds = new AtomicBoolean(true);
        Shaping.forEachPair(w, paying, pool, (state, pair, advantage, error) -> {
            if (!(advantage + error < 0.99 * margin[state])) {
                holds.set(false);
            }
        });
        return holds.get() ? w : null;
    }
}
