package dev.howard.evaluate;

import dev.howard.evaluate.Evaluator.Effort;
import dev.howard.sparse.Choices;
import dev.howard.sparse.DotProducts;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Two-array sweeps for a chain whose states differ in how long they stay, or in their chance of ending, as time makes them. Plain
 * sweeps would crawl there, however fast the chain mixes.
 *
 * <p>Each sweep is Jacobi's, which divides the staying out. Adding a constant {@code c} to all values lowers each residual by
 * {@code c} times the state's loss, so before each sweep it adds the {@code c} that makes the mean residual 0.
 */
final class DeflatedSweeps {
    /** Where losses differ by more, the slow part of the error is no constant. */
    private static final double MOST_RATIO = 16;

    private final WorkerPool pool;
    private final BooleanSupplier stop;

    // By state: its chance of ending, that of staying, and how many steps it stays for. A terminal state has 0, 0 and
    // 1.
    private final double[] loss;
    private final double[] staying;
    private final double[] stay;

    private final double[] residual;
    private final double[] step;

    DeflatedSweeps(int states, WorkerPool pool, BooleanSupplier stop) {
        this.pool = pool;
        this.stop = stop;
        loss = new double[states];
        staying = new double[states];
        stay = new double[states];
        residual = new double[states];
        step = new double[states];
    }

    /** Whether it may be worth trying. */
    static boolean suits(Chain chain) {
        return chain.lazy || !chain.closed;
    }

    int states() {
        return loss.length;
    }

    /** As an {@link Evaluator} does; or null, with nothing of use in {@code x}, if the chain is not one for these sweeps. */
    @Nullable
    Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        Range losses = Range.union(pool.map(b.length, chain.work, (from, to) -> measure(chain, from, to)));
        if (!(losses.high() <= MOST_RATIO * losses.low())) {
            return null;
        }
        System.arraycopy(b, 0, residual, 0, b.length);
        Arrays.fill(x, 0);
        double initial = accuracy.norm(accuracy.range(b, 0, b.length), chain);
        double allLoss = overTime(loss);
        double sum = overTime(residual);
        double shift = 0;
        double norm = initial;
        for (int sweeps = 1; ; sweeps++) {
            double constant = BiCgStab.ratio(sum, allLoss);
            shift += constant;
            double before = norm;
            norm = accuracy.norm(
                    Range.union(pool.map(b.length, b.length, (from, to) -> {
                        advance(constant, x, from, to);
                        return accuracy.range(residual, from, to);
                    })),
                    chain);
            boolean reached = norm <= accuracy.target(initial);
            if (reached || !TwoArraySweeps.goOn(chain, sweeps - 1, norm / before) || stop.getAsBoolean()) {
                for (int state = 0; state < x.length; state++) {
                    x[state] += chain.row[state] == Choices.NONE ? 0 : shift;
                }
                // A constant that is still wrong would swamp the smallest values.
                return reached || (accuracy.isUniform() && norm < initial) ? new Effort(sweeps, reached) : null;
            }
            sum = 0;
            for (double part : pool.map(b.length, chain.work, (from, to) -> sweep(chain, from, to))) {
                sum += part;
            }
        }
    }

    /** Returns the range of the losses of the states that are not terminal. */
    private Range measure(Chain chain, int from, int to) {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int state = from; state < to; state++) {
            double stays = 0;
            double ends = 0;
            for (int k = chain.begin(state), end = chain.end(state); k < end; k++) {
                int next = chain.rows.column[k];
                stays += next == state ? chain.rows.probability[k] : 0;
                ends += !chain.closed && chain.row[next] == Choices.NONE ? chain.rows.probability[k] : 0;
            }
            boolean terminal = chain.row[state] == Choices.NONE;
            loss[state] = terminal ? 0 : chain.loss(state) + chain.discount * ends;
            staying[state] = chain.discount * stays;
            stay[state] = 1 / Math.max(1 - staying[state], loss[state]);
            least = terminal ? least : Math.min(least, loss[state]);
            most = Math.max(most, loss[state]);
        }
        return new Range(least, most);
    }

    private double overTime(double[] byState) {
        return DotProducts.dot(byState, 0, stay, 0, stay.length);
    }

    private void advance(double constant, double[] x, int from, int to) {
        Vectors.add(residual, -constant, loss, from, to);
        Vectors.multiply(residual, stay, step, from, to);
        Vectors.add(x, 1, step, from, to);
    }

    /** Writes the residuals that the step leaves, and returns their sum over time. */
    private double sweep(Chain chain, int from, int to) {
        double sum = 0;
        for (int state = from; state < to; state++) {
            residual[state] = chain.times(state, step) - staying[state] * step[state];
            sum += residual[state] * stay[state];
        }
        return sum;
    }
}
