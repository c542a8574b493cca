package dev.howard.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Anderson's acceleration: of the last steps, it finds the mixture whose moves would cancel best. On a fixed policy that is
 * GMRES, and takes about the square root of the steps that values need to settle across a border.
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
    AndersonWeights next(double[] latest) {
        products.add(latest);
        while (products.size() > latest.length) {
            products.remove(0);
        }
        double[] weights = weights();
        if (!Arrays.stream(weights).allMatch(Double::isFinite)) {
            clear();
            return AndersonWeights.last(0);
        }
        return new AndersonWeights(weights, 0, Math.min(weights.length, depth - 1));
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
        double[] weights = new double[size];
        Arrays.fill(weights, 1);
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
}
