package dev.howard.evaluate;

/**
 * Solves {@code x = b + discount * P x}. With a policy's rewards for {@code b}, that gives its values; with the residual
 * of some values, it gives what they lack.
 */
public interface Evaluator {
    /**
     * What a call took and gave.
     *
     * @param sweeps the passes over the chain
     * @param reached whether the accuracy was reached
     */
    record Effort(int sweeps, boolean reached) {
        /** As by elimination. */
        public boolean isExact() {
            return reached && sweeps == 1;
        }
    }

    /** Writes the solution, or what it has of it, to {@code x}. */
    Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy);
}
