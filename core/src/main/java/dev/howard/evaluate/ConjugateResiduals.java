package dev.howard.evaluate;

import dev.howard.sparse.DotProducts;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/**
 * Two-array sweeps, combined so as to leave the least residual (generalized conjugate residuals). The combining takes
 * work by state, so it pays only where rows are long. It weighs all states alike.
 */
record ConjugateResiduals(WorkerPool pool, BooleanSupplier stop) implements Evaluator {
    private static final int LEAST_ROW_LENGTH = 64;
    private static final int MOST_SWEEPS = 40;

    static boolean suits(Chain chain, Accuracy accuracy) {
        return accuracy.isUniform() && chain.work >= (long) LEAST_ROW_LENGTH * chain.states;
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        return solve(chain, b, x, accuracy, residual -> residual);
    }

    /** {@code preconditioner} gives a rough solution for a right side, which it may change. */
    Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy, UnaryOperator<double[]> preconditioner) {
        int states = chain.states;
        boolean shifts = accuracy.ignoresConstants(chain);
        // Squares must neither overflow nor vanish.
        double scale = Math.scalb(1.0, -Math.getExponent(Vectors.largest(b, states)));
        double[] residual = Vectors.times(b, scale);
        double[] sum = new double[states];
        double[][] directions = new double[MOST_SWEEPS][];
        double[][] images = new double[MOST_SWEEPS][];
        Range range = accuracy.range(residual, 0, states);
        double target = accuracy.target(accuracy.norm(range, chain));
        int sweeps = 0;
        for (; accuracy.norm(range, chain) > target && sweeps < MOST_SWEEPS && !stop.getAsBoolean(); sweeps++) {
            double[] direction = residual.clone();
            Vectors.shift(direction, -constant(shifts, residual));
            direction = preconditioner.apply(direction);
            double[] image = image(chain, direction);
            for (int earlier = 0; earlier < sweeps; earlier++) {
                double share = share(shifts, image, images[earlier]);
                Vectors.add(direction, -share, directions[earlier], 0, states);
                Vectors.add(image, -share, images[earlier], 0, states);
            }
            double length = share(shifts, residual, image);
            Vectors.add(sum, length, direction, 0, states);
            Vectors.add(residual, -length, image, 0, states);
            directions[sweeps] = direction;
            images[sweeps] = image;
            range = accuracy.range(residual, 0, states);
        }
        // Adding the residual is one more sweep, for nothing.
        Vectors.add(sum, residual);
        boolean reached = accuracy.norm(range, chain) <= target;
        Vectors.shift(sum, reached && shifts ? range.middle() * chain.discount / chain.leak : 0);
        Arrays.setAll(x, state -> sum[state] / scale);
        return new Effort(sweeps + 1, reached);
    }

    /** The matrix of the system times a vector. */
    private double[] image(Chain chain, double[] vector) {
        double[] image = new double[vector.length];
        pool.forEach(image.length, chain.work, (from, to) -> {
            for (int state = from; state < to; state++) {
                image[state] = vector[state] - chain.times(state, vector);
            }
        });
        return image;
    }

    /** The multiple of {@code base} that comes nearest to a vector, but for a constant that does no harm. */
    private static double share(boolean shifts, double[] vector, double[] base) {
        double[] varying = base.clone();
        Vectors.shift(varying, -constant(shifts, base));
        double square = DotProducts.dot(varying, 0, varying, 0, base.length);
        return BiCgStab.ratio(DotProducts.dot(vector, 0, varying, 0, base.length), square);
    }

    /** What one shift of the values would take out of a residual. */
    private static double constant(boolean shifts, double[] residual) {
        return shifts ? Vectors.sum(residual) / residual.length : 0;
    }
}
