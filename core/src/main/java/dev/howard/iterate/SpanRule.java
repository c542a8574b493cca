package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.evaluate.Accuracy;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import org.jspecify.annotations.Nullable;

/**
 * Stops when the span of the residual, {@code max(T v - v) - min(T v - v)}, is small. With a discount, {@link UniformBounds} then
 * hold the values. For an average, the gain lies between that least and that greatest change (Odoni, 1969).
 */
public final class SpanRule implements StoppingRule {
    private final ProblemKind kind;

    /** Null if the target is fixed. */
    private final @Nullable Tolerance tolerance;

    private Residual residual = new Residual(Range.EMPTY, Range.EMPTY, 0, 0);
    private double bound = Double.POSITIVE_INFINITY;
    private boolean met;

    /** Half the span at which the rule would be met. */
    private double target;

    /** Is met when the bounds on the values, or on the gain, are within a tolerance. */
    public SpanRule(ProblemKind kind, @Nullable Tolerance tolerance) {
        this.kind = kind;
        this.tolerance = tolerance;
    }

    /** Is met when half the span is at most this. It proves no bound. */
    public static SpanRule within(double radius, ProblemKind kind) {
        SpanRule rule = new SpanRule(kind, null);
        rule.target = radius;
        return rule;
    }

    public Residual residual() {
        return residual;
    }

    public double target() {
        return target;
    }

    @Override
    public void observe(Residual next) {
        residual = next;
        if (tolerance == null) {
            met = next.proven().radius() <= target;
        } else if (kind instanceof Discounted discounted) {
            UniformBounds bounds = UniformBounds.of(discounted, next);
            judge(next.backup().shifted(bounds.shift()), bounds.radius(), tolerance);
            target *= discounted.leak();
        } else {
            judge(Range.ZERO.shifted(next.proven().middle()), next.proven().radius(), tolerance);
        }
    }

    private void judge(Range estimates, double error, Tolerance wanted) {
        bound = error;
        met = 1.01 * error <= wanted.allowed(estimates.leastSize() - error, estimates.size() - error);
        target = wanted.allowed(estimates.leastSize(), estimates.size());
    }

    @Override
    public boolean isMet() {
        return met;
    }

    @Override
    public boolean isEvaluated(double fraction) {
        return distance() <= Math.max(fraction * target, residual.noise());
    }

    @Override
    public double distance() {
        return residual.change().radius();
    }

    @Override
    public boolean isOutOfReach() {
        return !residual.isFinite() || (distance() <= residual.noise() && residual.forgone() <= tie(0));
    }

    @Override
    public boolean isNearNoise() {
        return distance() <= MOST_NOISE_GROWTH * residual.noise();
    }

    @Override
    public double tie(int state) {
        return Math.max(target / 4, residual.noise());
    }

    @Override
    public Accuracy accuracy(double reduction, double fraction) {
        double enough = Math.max(fraction * target, residual.noise()) / 2 / distance();
        return new Accuracy(Math.min(0.3, Math.max(reduction, enough)), null);
    }

    @Override
    public double bound() {
        return bound;
    }
}
