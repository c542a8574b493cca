package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.evaluate.Accuracy;
import dev.howard.operator.Guess;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;

/**
 * That a backup changes all values alike. With a discount, MacQueen's bounds then hold the values. Without one, in a
 * process that cannot end, Odoni's hold the gain: it lies between the least and the greatest change.
 */
public final class SpanRule implements StoppingRule {
    private final SparseProblem problem;
    private final Tolerance tolerance;
    private Residual residual = new Residual(Range.EMPTY, Range.EMPTY, 0, 0);
    private double bound = Double.POSITIVE_INFINITY;
    private boolean met;

    /** The radius of the changes at which the goal would be met. */
    private double target;

    public SpanRule(SparseProblem problem, Tolerance tolerance) {
        this.problem = problem;
        this.tolerance = tolerance;
    }

    public Residual residual() {
        return residual;
    }

    @Override
    public void observe(Residual next, double[] backup, double[] change) {
        observe(next);
    }

    /** Takes in a Bellman pass, of which it needs no more than this. */
    public void observe(Residual next) {
        residual = next;
        Range estimates;
        if (problem.leak() > 0) {
            UniformBounds bounds = UniformBounds.of(problem, next);
            estimates = next.backup().shifted(bounds.shift());
            bound = bounds.radius();
        } else {
            estimates = new Range(next.proven().middle(), next.proven().middle());
            bound = next.proven().radius();
        }
        met = 1.01 * bound <= tolerance.allowed(estimates.leastSize() - bound, estimates.size() - bound);
        target = tolerance.allowed(estimates.leastSize(), estimates.size()) * (problem.leak() > 0 ? problem.leak() : 1);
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
    public boolean isNearNoise(Guess guess, double[] change) {
        return distance() <= BUILD_UP * residual.noise();
    }

    @Override
    public double tie(int state) {
        return Math.max(target / 4, residual.noise());
    }

    @Override
    public Accuracy accuracy(double reduction, double fraction, double[] change) {
        double enough = Math.max(fraction * target, residual.noise()) / 2 / distance();
        return new Accuracy(Math.min(0.3, Math.max(reduction, enough)), null);
    }

    @Override
    public double bound() {
        return bound;
    }
}
