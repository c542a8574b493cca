package dev.howard.evaluate;

import static dev.howard.sparse.Vectors.sum;

import dev.howard.sparse.DotProducts;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Van der Vorst's method, on a {@link Splitting}. It needs few sweeps where a chain mixes slowly, but can stall or break
 * down. It then says so, and keeps its iterate only if that is better than none.
 */
final class BiCgStab {
    final Splitting system;
    final SymmetricGaussSeidel symmetric;

    private final int states;
    private final BooleanSupplier stop;

    // By place: the solution so far, and its residual in the splitting.
    private final double[] solution = new double[states];
    private final double[] residual = new double[states];

    // The vectors of the method, by place, under their usual names.
    private final double[] y = new double[states];
    private final double[] r = new double[states];
    private final double[] p = new double[states];
    private final double[] v = new double[states];
    private final double[] t = new double[states];
    private final double[] shadow = new double[states];

    // By part, its share of an inner product.
    private final double[] first;
    private final double[] second;

    private double @Nullable [] weight;

    /** The right-hand side is multiplied by this, so that squares neither overflow nor vanish. */
    private double scale;

    // The squared norm of the true residual: now, and to reach.
    private double now;
    private double wanted;

    /** What some steps took, and the digits by which they shrank the residual. */
    record Convergence(int sweeps, double digits, boolean reached) {
        /** The sweeps for each digit, with some more to count. */
        double pace(int more) {
            return digits > 0 ? (sweeps + more) / digits : Double.POSITIVE_INFINITY;
        }
    }

    BiCgStab(Splitting system, BooleanSupplier stop) {
        this.system = system;
        this.stop = stop;
        symmetric = new SymmetricGaussSeidel(system);
        states = system.states;
        first = new double[system.parts];
        second = new double[system.parts];
        super(); // Allocates the arrays above, now that their length is known.
    }

    /** Takes on a right-hand side, by state. */
    void start(double[] b, Accuracy accuracy) {
        scale = Math.scalb(1.0, -Math.getExponent(Range.of(b, system.pool).size()));
        weight = accuracy.weight() == null ? null : weightsByPlace(b, accuracy.weight(), accuracy);
        system.inParts((part, from, to) -> {
            Arrays.fill(solution, from, to, 0);
            gather(b, from, to);
        });
        now = trueNorm(residual);
        wanted = now * accuracy.reduction() * accuracy.reduction();
    }

    /** Moves the solution on, until it is accurate enough or so many sweeps are spent. */
    Convergence iterate(Preconditioned form, int limit) {
        form.enter(residual, r);
        system.inParts((part, from, to) -> {
            Arrays.fill(y, from, to, 0);
            first[part] = product(r, r, from, to);
        });
        double initial = sum(first);
        // The true residual is looked at only when the preconditioned one suggests that it may be small enough.
        double target = initial * Math.min(0.5, 100 * ratio(wanted, now));
        double norm = initial;
        double after = now;
        double rho = 0;
        int sweeps = 1;
        for (; norm > target && sweeps < limit && !stop.getAsBoolean(); sweeps += 2 * form.cost()) {
            rho = step(form, rho == 0 ? restart(norm) : rho);
            norm = sum(second);
            if (norm <= target) {
                after = trueNorm(form.restore(r, v));
                target = after > wanted ? norm * wanted / after : target;
            }
        }
        if (!(norm < initial)) {
            return new Convergence(sweeps, 0, norm <= target && Double.isFinite(norm));
        }
        double before = now;
        if (norm > target) {
            System.arraycopy(form.restore(r, v), 0, residual, 0, states);
            after = now = trueNorm(residual);
        }
        form.leave(y, t);
        system.inParts((part, from, to) -> Vectors.add(solution, 1, t, from, to));
        return new Convergence(sweeps, Math.log10(before / after) / 2, norm <= target);
    }

    /** Writes the solution, by state. */
    void finish(double[] x) {
        system.inParts((part, from, to) -> {
            for (int i = from; i < to; i++) {
                x[system.order[i]] = solution[i] / scale;
            }
        });
    }

    /** Starts, or starts again after a breakdown, from the present residual. Returns rho. */
    private double restart(double norm) {
        system.inParts((part, from, to) -> {
            System.arraycopy(r, from, shadow, from, to - from);
            System.arraycopy(r, from, p, from, to - from);
        });
        return norm;
    }

    /** Returns the next rho, or 0 after a breakdown. Leaves the squared norm of the residual in {@link #second}. */
    private double step(Preconditioned form, double rho) {
        form.apply(p, v);
        system.inParts((part, from, to) -> first[part] = product(shadow, v, from, to));
        double alpha = ratio(rho, sum(first));
        system.inParts((part, from, to) -> Vectors.add(r, -alpha, v, from, to));
        form.apply(r, t);
        system.inParts((part, from, to) -> {
            first[part] = product(t, r, from, to);
            second[part] = product(t, t, from, to);
        });
        double omega = ratio(sum(first), sum(second));
        system.inParts((part, from, to) -> {
            advance(alpha, omega, from, to);
            first[part] = product(shadow, r, from, to);
            second[part] = product(r, r, from, to);
        });
        double beta = ratio(sum(first) * alpha, rho * omega);
        system.inParts((part, from, to) -> turn(beta, omega, from, to));
        return beta == 0 ? 0 : sum(first);
    }

    private void advance(double alpha, double omega, int from, int to) {
        for (int i = from; i < to; i++) {
            y[i] += alpha * p[i] + omega * r[i];
            r[i] -= omega * t[i];
        }
    }

    private void turn(double beta, double omega, int from, int to) {
        for (int i = from; i < to; i++) {
            p[i] = r[i] + beta * (p[i] - omega * v[i]);
        }
    }

    private void gather(double[] b, int from, int to) {
        for (int i = from; i < to; i++) {
            residual[i] = b[system.order[i]] * scale / system.diagonal[i];
        }
    }

    /** The squared norm of a residual with its rows multiplied by their diagonals again. A few states can dominate it. */
    private double trueNorm(double[] divided) {
        system.inParts((part, from, to) -> {
            Vectors.multiply(divided, system.diagonal, t, from, to);
            first[part] = product(t, t, from, to);
        });
        return sum(first);
    }

    private double[] weightsByPlace(double[] b, double[] weights, Accuracy accuracy) {
        double size = accuracy.range(b, 0, b.length).size() * scale;
        return Vectors.tabulate(b.length, place -> weights[system.order[place]] / size);
    }

    private double product(double[] a, double[] b, int from, int to) {
        return weight == null ? DotProducts.dot(a, from, b, from, to - from) : weighed(a, b, weight, from, to);
    }

    private static double weighed(double[] a, double[] b, double[] weights, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += (a[i] * weights[i]) * (b[i] * weights[i]);
        }
        return sum;
    }

    /** A step that cannot be sized is not taken. */
    static double ratio(double numerator, double denominator) {
        double ratio = numerator / denominator;
        return Double.isFinite(ratio) ? ratio : 0;
    }
}
