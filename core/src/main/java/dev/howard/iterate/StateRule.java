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

/** Stops when each state's residual is within its own {@link ResidualLimits}. What this proves is for the {@link IterativeRefinement} to find. */
final class StateRule implements StoppingRule {
    private final SparseProblem problem;
    private final Guess guess;
    private final double[] backup;
    private final double[] change;
    private final ResidualLimits limits;
    private final double[] target;

    /** By state, a residual that rounding alone explains, as a fraction of its target. */
    private final double noiseShare;

    private final double relative;
    private double excess = Double.POSITIVE_INFINITY;
    private double bound = Double.POSITIVE_INFINITY;
    private boolean finite = true;

    private StateRule(StoredOperator operator, ResidualLimits limits) {
        problem = operator.problem;
        guess = operator.guess;
        backup = operator.backup;
        change = operator.change;
        this.limits = limits;
        this.target = limits.absolute.clone();
        double noise = problem.choices().rounding;
        this.relative = Math.max(limits.relative, noise);
        this.noiseShare = noise / relative;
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
            double share = relative * Math.abs(backup[state]);
            target[state] = share > limits.absolute[state] ? share : limits.absolute[state];
            if (Math.abs(change[state]) > worst * target[state]) {
                worst = Math.abs(change[state]) / target[state];
            }
        }
        excess = finite ? worst : Double.POSITIVE_INFINITY;
        if (problem.kind() instanceof Discounted discounted) {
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
        Choices choices = problem.choices();
        double[] sizes = new double[change.length];
        for (int state = 0; state < sizes.length; state++) {
            sizes[state] = Math.abs(guess.values[state]);
        }
        for (int state = 0; state < sizes.length; state++) {
            int pair = guess.policy[state];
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
