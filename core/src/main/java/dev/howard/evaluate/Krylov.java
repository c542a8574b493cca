package dev.howard.evaluate;

import static dev.howard.kernel.Vectors.sum;

import dev.howard.kernel.Dots;
import dev.howard.kernel.Team;
import dev.howard.kernel.Vectors;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Van der Vorst's BiCGStab, on the {@link Splitting}. It needs few sweeps where a chain mixes slowly, but can stall or
 * break down. It then says so, and keeps its iterate only if that is better than none.
 */
final class Krylov implements Evaluator {
    private final Team team;
    private final BooleanSupplier stop;
    private int limit = 200;
    private @Nullable Space space;

    Krylov(Team team, BooleanSupplier stop) {
        this.team = team;
        this.stop = stop;
    }

    /** The most sweeps in one call. */
    int limit() {
        return limit;
    }

    /** After a call that fell short: allows the next more sweeps, and sweeps in place if this one got nowhere. */
    Effort recover(Effort effort, Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (effort.reached()) {
            return effort;
        }
        limit = Math.min(3 * limit, 1 << 14);
        if (!Vectors.isZero(x)) {
            return effort;
        }
        Effort more = new InPlace(stop, limit).solve(chain, b, x, accuracy);
        return new Effort(effort.sweeps() + more.sweeps(), more.reached());
    }

    @Override
    public Effort solve(Chain chain, double[] b, double[] x, Accuracy accuracy) {
        if (space == null || space.system.states != chain.states) {
            space = new Space(new Splitting(chain.states, team.parts(chain.work), team));
        }
        space.system.load(chain);
        return space.solve(b, x, accuracy);
    }

    /** The vectors of the method, by place, under their usual names. */
    private final class Space {
        private final Splitting system;
        private final double[] y;
        private final double[] r;
        private final double[] p;
        private final double[] v;
        private final double[] t;
        private final double[] shadow;
        private final double[] first;
        private final double[] second;
        private double @Nullable [] weight;

        Space(Splitting system) {
            this.system = system;
            y = new double[system.states];
            r = new double[system.states];
            p = new double[system.states];
            v = new double[system.states];
            t = new double[system.states];
            shadow = new double[system.states];
            first = new double[system.parts];
            second = new double[system.parts];
        }

        Effort solve(double[] b, double[] x, Accuracy accuracy) {
            // Squares must neither overflow nor vanish.
            double scale = Math.scalb(1.0, -Math.getExponent(Vectors.largest(b, b.length)));
            weight = accuracy.weight == null ? null : weightsByPlace(b, scale, accuracy);
            inParts((part, from, to) -> {
                system.enter(part, b, scale, r);
                Arrays.fill(y, from, to, 0);
                first[part] = product(r, r, from, to);
            });
            double initial = sum(first);
            double trueTarget = trueNorm() * accuracy.reduction * accuracy.reduction;
            // The true residual is looked at only when the preconditioned one suggests that it may be small enough.
            double target = initial * Math.min(0.5, 100 * accuracy.reduction * accuracy.reduction);
            double norm = initial;
            double rho = 0;
            int sweeps = 1;
            for (; norm > target && sweeps < limit && !stop.getAsBoolean(); sweeps += 2) {
                if (rho == 0) {
                    restart();
                    rho = norm;
                }
                inParts((part, from, to) -> {
                    system.finish(part, p, v);
                    first[part] = product(shadow, v, from, to);
                });
                double alpha = ratio(rho, sum(first));
                inParts((part, from, to) -> {
                    add(r, -alpha, v, from, to);
                    system.begin(part, r);
                });
                inParts((part, from, to) -> {
                    system.finish(part, r, t);
                    first[part] = product(t, r, from, to);
                    second[part] = product(t, t, from, to);
                });
                double omega = ratio(sum(first), sum(second));
                inParts((part, from, to) -> {
                    step(alpha, omega, from, to);
                    first[part] = product(shadow, r, from, to);
                    second[part] = product(r, r, from, to);
                });
                double beta = ratio(sum(first) * alpha, rho * omega);
                rho = beta == 0 ? 0 : sum(first);
                norm = sum(second);
                if (norm <= target) {
                    double miss = trueNorm() / trueTarget;
                    target = miss > 1 ? norm / miss : target;
                }
                if (norm > target && rho != 0) {
                    inParts((part, from, to) -> {
                        turn(beta, omega, from, to);
                        system.begin(part, p);
                    });
                }
            }
            if (norm < initial) {
                inParts((part, from, to) -> system.leave(part, y, scale, x));
            } else {
                Arrays.fill(x, 0);
            }
            return new Effort(sweeps, norm <= target && Double.isFinite(norm));
        }

        /** The squared norm of the residual without the preconditioner, which a few states can dominate. */
        private double trueNorm() {
            inParts((part, from, to) -> {
                system.restore(part, r, t);
                second[part] = product(t, t, from, to);
            });
            return sum(second);
        }

        private double[] weightsByPlace(double[] b, double scale, Accuracy accuracy) {
            double size = accuracy.range(b, 0, b.length).size() * scale;
            double[] byPlace = new double[b.length];
            Arrays.setAll(byPlace, place -> accuracy.weight(system.stateAt(place)) / size);
            return byPlace;
        }

        /** Starts, or starts again after a breakdown, from the present residual. */
        private void restart() {
            inParts((part, from, to) -> {
                System.arraycopy(r, from, shadow, from, to - from);
                System.arraycopy(r, from, p, from, to - from);
                system.begin(part, p);
            });
        }

        private void step(double alpha, double omega, int from, int to) {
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

        private double product(double[] a, double[] b, int from, int to) {
            double[] weights = weight;
            if (weights == null) {
                return Dots.dot(a, from, b, from, to - from);
            }
            double sum = 0;
            for (int i = from; i < to; i++) {
                sum += (a[i] * weights[i]) * (b[i] * weights[i]);
            }
            return sum;
        }

        private void inParts(Stage stage) {
            team.run(system.parts, part -> stage.run(part, system.from(part), system.to(part)));
        }
    }

    @FunctionalInterface
    private interface Stage {
        void run(int part, int from, int to);
    }

    private static void add(double[] sum, double factor, double[] term, int from, int to) {
        for (int i = from; i < to; i++) {
            sum[i] += factor * term[i];
        }
    }

    /** A step that cannot be sized is not taken. */
    private static double ratio(double numerator, double denominator) {
        double ratio = numerator / denominator;
        return Double.isFinite(ratio) ? ratio : 0;
    }
}
