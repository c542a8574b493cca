package dev.howard.block;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Anderson's acceleration: of the last steps, it finds the mixture whose moves would cancel best. On a fixed policy that is
 * GMRES, and takes about the square root of the steps that values need to settle across a border. Each block keeps its
 * own {@link History}, and the {@link Weights} are the same for all.
 */
final class Anderson {
    /** Keeps moves that are nearly alike from getting huge weights. */
    private static final double RIDGE = 1e-10;

    private final int depth;

    /** By step, the products of its move with those of the steps up to it, the latest last. */
    private final List<double[]> products = new ArrayList<>();

    Anderson(int depth) {
        this.depth = depth;
    }

    void clear() {
        products.clear();
    }

    /** Takes in a step that started from the last mixture, and returns the next. */
    Weights next(double[] latest) {
        products.add(latest);
        while (products.size() > latest.length) {
            products.removeFirst();
        }
        double[] weights = weights();
        if (!Arrays.stream(weights).allMatch(Double::isFinite)) {
            clear();
            return Weights.last(0);
        }
        return new Weights(weights, 0, Math.min(weights.length, depth - 1));
    }

    /** Minimises {@code w' G w} among weights that sum to 1, by solving {@code G w = 1}. */
    private double[] weights() {
        int size = products.size();
        double[][] gram = new double[size][size];
        for (int i = 0; i < size; i++) {
            double[] row = products.get(i);
            for (int j = 0; j <= i; j++) {
                gram[i][j] = gram[j][i] = row[row.length - 1 - (i - j)];
            }
            gram[i][i] *= 1 + RIDGE;
        }
        double[] weights = Vectors.filled(size, 1.0);
        for (int pivot = 0; pivot < size; pivot++) {
            for (int i = 0; i < size; i++) {
                double factor = i == pivot ? 0 : gram[i][pivot] / gram[pivot][pivot];
                for (int j = pivot; j < size; j++) {
                    gram[i][j] -= factor * gram[pivot][j];
                }
                weights[i] -= factor * weights[pivot];
            }
        }
        Arrays.setAll(weights, i -> weights[i] / gram[i][i]);
        double sum = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / sum).toArray();
    }

    /**
     * How the results of the last steps are to be mixed into the values of the next.
     *
     * @param weights for the latest results, oldest first. They sum to 1
     * @param shift is added to each value that is not terminal
     * @param kept how many of the latest results later steps may still ask for
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Weights(double[] weights, double shift, int kept) implements Serializable {

        /** The last result alone, with the earlier ones forgotten. */
        static Weights last(double shift) {
            return new Weights(new double[] {1}, shift, 0);
        }
    }

    /** The values that the last steps gave a block's own states, and how far each step moved them, oldest first. Immutable. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record History(double[][] results, double[][] moves) implements Serializable {

        static History of(double[] values) {
            return new History(new double[][] {values}, new double[1][0]);
        }

        /** With one more step, after so many of the earlier ones. */
        History then(int kept, double[] result, double[] move) {
            History next = new History(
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
        double[] mixed(Weights mixture, int[] policy) {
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
}
