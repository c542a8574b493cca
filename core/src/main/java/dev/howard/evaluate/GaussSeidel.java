package dev.howard.evaluate;

import dev.howard.sparse.Choices;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** Sweeps in place (Gauss-Seidel), in the order of the states. Slow at times, but it converges on every chain. */
record GaussSeidel(BooleanSupplier stop, int limit) implements Evaluator {

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        Arrays.fill(x, 0);
        double target = accuracy.target(accuracy.range(b, 0, b.length).size());
        int sweeps = 0;
        boolean reached;
        do {
            double change = 0;
            for (int state = 0; state < x.length; state++) {
                double next = b[state] + chain.times(state, x);
                double step = Math.abs(next - x[state]);
                if (step > 8 * Choices.ROUNDOFF * Math.abs(next)) {
                    change = Math.max(change, step * accuracy.weight(state));
                }
                x[state] = next;
            }
            reached = change <= target;
        } while (++sweeps < limit && !reached && !stop.getAsBoolean());
        return new Effort(sweeps, reached);
    }
}
