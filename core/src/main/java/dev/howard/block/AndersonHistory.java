package dev.howard.block;

import dev.howard.sparse.Choices;
import java.io.Serializable;
import java.util.Arrays;

/** The values that the last steps gave a block's own states, and how far each step moved them, oldest first. Immutable. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record AndersonHistory(double[][] results, double[][] moves) implements Serializable {

    static AndersonHistory of(double[] values) {
        return new AndersonHistory(new double[][] {values}, new double[1][0]);
    }

    /** With one more step, after so many of the earlier ones. */
    AndersonHistory then(int kept, double[] result, double[] move) {
        AndersonHistory next = new AndersonHistory(
                Arrays.copyOfRange(results, results.length - kept, results.length + 1),
                Arrays.copyOfRange(moves, moves.length - kept, moves.length + 1));
        next.results[kept] = result;
        next.moves[kept] = move;
        return next;
    }

    /** The products of the last move with each. */
    double[] products() {
        double[] last = moves[moves.length - 1];
        double[] products = new double[moves.length];
        for (int k = 0; k < moves.length; k++) {
            for (int state = 0; state < last.length; state++) {
                products[k] += moves[k][state] * last[state];
            }
        }
        return products;
    }

    /** The policy tells the terminal states, which stay 0. The caller must not change the values. */
    double[] mixed(AndersonWeights mixture, int[] policy) {
        double[] weights = mixture.weights();
        double[] last = results[results.length - 1];
        if (weights.length == 1 && mixture.shift() == 0) {
            return last;
        }
        // Summed as differences from the last, so that large weights do not magnify the rounding of large values.
        double[] mixed = new double[last.length];
        for (int k = 0; k < weights.length - 1; k++) {
            double[] values = results[results.length - weights.length + k];
            for (int state = 0; state < mixed.length; state++) {
                mixed[state] += weights[k] * (values[state] - last[state]);
            }
        }
        for (int state = 0; state < mixed.length; state++) {
            mixed[state] = policy[state] == Choices.NONE ? 0 : last[state] + (mixed[state] + mixture.shift());
        }
        return mixed;
    }
}
