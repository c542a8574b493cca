package dev.howard.iterate;

import dev.howard.certify.Residual;
import dev.howard.certify.UniformBounds;
import dev.howard.evaluate.Accuracy;
import dev.howard.operator.Guess;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.SparseProblem;
import java.util.Arrays;

/**
 * Stops when each state's residual is within its own {@link ResidualLimits}. What this proves is for the {@link
 * IterativeRefinement} to find.
 */
final class StateRule implements StoppingRule {
    private final StoredOperator operator;
    private final double[] change;
    private final ResidualLimits limits;
    private final double[] target;

    /** A residual that rounding alone explains, as a fraction of its target. */
    private final double noiseShare;

    private double excess = Double.POSITIVE_INFINITY;
    private double bound = Double.POSITIVE_INFINITY;
    private boolean finite = true;

    private StateRule(StoredOperator operator, ResidualLimits wanted) {
        this.operator = operator;
        change = operator.change;
        limits = wanted.above(operator.problem.choices().rounding);
        target = limits.absolute().clone();
        noiseShare = operator.problem.choices().rounding / limits.relative();
    }

    /** Runs the loop until this rule is met. */
    static void iterate(SparseProblem problem, Guess guess, ResidualLimits limits, Run run) {
        StoredOperator operator = new StoredOperator(problem, guess, run);
        Schedules.iterate(operator, new StateRule(operator, limits), run);
    }

    @Override
    public void observe(Residual residual) {
        finite = residual.isFinite();
        double worst = 0;
        for (int state = 0; state < target.length; state++) {
            target[state] = limits.at(state, operator.backup[state]);
            if (Math.abs(change[state]) > worst * target[state]) {
                worst = Math.abs(change[state]) / target[state];
            }
        }
        excess = finite ? worst : Double.POSITIVE_INFINITY;
        if (operator.problem.kind() instanceof Discounted discounted) {
            bound = UniformBounds.of(discounted, residual).radius();
        }
    }

    @Override
    public boolean isMet() {
        return excess <= 1;
    }

    @Override
    public boolean isEvaluated(double fraction) {
        return excess <= Math.max(fraction, noiseShare);
    }

    @Override
    public double distance() {
        return excess;
    }

    @Override
    public boolean isOutOfReach() {
        return !finite;
    }

    /** A value that is the small difference of large ones has their rounding errors. */
    @Override
    public boolean isNearNoise() {
        Choices choices = operator.problem.choices();
        double[] sizes = Arrays.stream(operator.guess.values()).map(Math::abs).toArray();
        for (int state = 0; state < sizes.length; state++) {
            int pair = operator.guess.policy()[state];
            if (Math.abs(change[state]) > target[state] && pair != Choices.NONE) {
                double size = sizes[state] + choices.rows.expect(choices.row[pair], sizes);
                if (Math.abs(change[state]) > MOST_NOISE_GROWTH * choices.rounding * size) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public double tie(int state) {
        return target[state] / 4;
    }

    /** Works on the largest residuals that are still too large, and so gets to the smallest values last. */
    @Override
    public Accuracy accuracy(double reduction, double fraction) {
        double share = Math.max(fraction, noiseShare) / 2;
        double largest = 0;
        for (int state = 0; state < change.length; state++) {
            double size = Math.abs(change[state]);
            largest = size > largest && size > share * target[state] ? size : largest;
        }
        double[] weight = new double[change.length];
        double needed = 0.3;
        for (int state = 0; state < change.length; state++) {
            double limit = Math.max(share * target[state], reduction * largest);
            weight[state] = 1 / limit;
            if (limit < needed * Math.abs(change[state])) {
                needed = limit / Math.abs(change[state]);
            }
        }
        return new Accuracy(needed, weight);
    }

    @Override
    public double bound() {
        return bound;
    }
}
