package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Shaping;
import dev.howard.certify.StateBounds;
import dev.howard.certify.Tolerance;
import dev.howard.graph.StrongComponents;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Solves with bounds by state. How small a residual must be depends on how long the process runs, which is not known
 * ahead. So it solves to a guessed level, proves what it can with {@link StateBounds}, and if that is not enough solves for
 * the error of its values, more finely. Values and error together have twice the digits of a double.
 */
final class IterativeRefinement {
    /** Twice the digits of a double resolve no more than this. */
    private static final double FINEST_LEVEL = 1e-30;

    /** After these, exact values are tried. If the model is too large for that, the attempts go on. */
    private static final int MOST_ATTEMPTS_IN_DOUBLES = 2;

    private final SparseProblem problem;
    private final Tolerance tolerance;
    private final Run run;
    private final TopologicalSolver byComponents;

    /** The residual to reach, relative to the scale of a state. */
    private double level;

    private @Nullable BoundedValues best;

    IterativeRefinement(SparseProblem problem, StrongComponents components, Tolerance tolerance, Run run) {
        this.problem = problem;
        this.tolerance = tolerance;
        this.run = run;
        byComponents = new TopologicalSolver(problem.choices(), components, run.pool());
        level = tolerance.relative() * (problem.kind() instanceof Discounted ? problem.leak() / 8 : 1e-4);
    }

    /** Returns the tightest answer that it proves, or {@code known} if it proves none tighter. */
    BoundedValues solve(Guess start, @Nullable BoundedValues known) {
        int states = problem.states();
        best = known;
        double[] values = new double[states];
        BoundedValues estimate = null;
        SparseProblem rest = problem;
        Guess guess = start;
        double floor = Math.min(tolerance.unit(), problem.choices().largestReward);
        ResidualLimits limits = ResidualLimits.of(level, floor, states);
        for (int attempt = 1; ; attempt++) {
            int[] before = guess.policy().clone();
            converge(rest, guess, limits);
            // The proof is about the exact sum of the earlier values and their error, which adding them rounds.
            double[][] parts =
                    attempt == 1 ? new double[][] {guess.values()} : new double[][] {values.clone(), guess.values()};
            Vectors.add(values, guess.values());
            double[] scale = scales(values);
            StateBounds proof = new StateBounds(rest, guess.values(), guess.policy(), run.pool());
            BoundedValues answer =
                    run.monitor().hasStopped() ? null : prove(proof, guess.policy(), values, parts, scale);
            report(proof, before, guess.policy(), answer);
            double excess = consider(answer);
            if (excess > 1 && (estimate == null || attempt <= MOST_ATTEMPTS_IN_DOUBLES)) {
                // Later values may have gone astray, with nothing proven to show it.
                estimate = BoundedValues.unproven(problem.choices(), guess.policy(), values);
            }
            if (excess > 1 && attempt == MOST_ATTEMPTS_IN_DOUBLES && !run.mustStop()) {
                double smallest =
                        Arrays.stream(scale).filter(size -> size > 0).min().orElse(0);
                excess = consider(WidePolicyIteration.solve(problem, guess.policy(), smallest, tolerance, run));
            }
            if (excess <= 1 || level <= FINEST_LEVEL || !Double.isFinite(Vectors.sum(values)) || run.mustStop()) {
                return excess <= 1 ? Objects.requireNonNull(best) : shortfall(Objects.requireNonNull(estimate));
            }
            level = Math.max(FINEST_LEVEL, level / Math.min(1e4, 8 * excess));
            rest = Shaping.without(values, problem, run.pool());
            guess = guess.withValues(new double[states]);
            limits = new ResidualLimits(0, residuals(scale, level));
        }
    }

    /** The best bounds, with the estimate for the values: the middle of wide bounds means little. */
    private BoundedValues shortfall(BoundedValues estimate) {
        BoundedValues answer = best == null ? estimate : best;
        for (int state = 0; state < answer.states(); state++) {
            if (answer.lower[state] <= estimate.value[state] && estimate.value[state] <= answer.upper[state]) {
                answer.value[state] = estimate.value[state];
            }
        }
        return answer;
    }

    /** Keeps an answer if it is the tightest so far, and returns its {@linkplain Tolerance#excess excess}. */
    private double consider(@Nullable BoundedValues answer) {
        double excess = answer == null ? Double.POSITIVE_INFINITY : tolerance.excess(answer);
        if (answer != null && (best == null || excess <= tolerance.excess(best))) {
            best = answer;
        }
        return excess;
    }

    /** Moves the guess on until each residual is within its limit. */
    private void converge(SparseProblem rest, Guess guess, ResidualLimits limits) {
        if (run.method() == Method.AUTO) {
            byComponents.solve(rest, guess, limits, run);
        } else {
            StateRule.iterate(rest, guess, limits, run);
        }
    }

    /**
     * The bounds that a proof gives, or null if it fails. Lowers the {@link #level} to what the residuals have reached.
     *
     * @param parts the terms of which the values are the rounded sum
     */
    private @Nullable BoundedValues prove(
            StateBounds proof, int[] policy, double[] values, double[][] parts, double[] scale) {
        int states = policy.length;
        double reached = 0;
        for (int state = 0; state < states; state++) {
            double own = proof.residual[state];
            if (!Double.isFinite(own)
                    || (policy[state] == NONE && !problem.choices().isTerminal(state))) {
                return null;
            }
            if (own > reached * scale[state] && own > ResidualLimits.LEAST) {
                reached = own / scale[state];
            }
        }
        level = Math.min(level, reached);
        // An even margin, as wide as the worst residual, lets a rough solution prove the bounds.
        double[] margin = residuals(scale, level);
        Vectors.add(margin, proof.residual);
        double[] radius = proof.prove(margin, paying -> {
            Guess guess = new Guess(policy.clone(), new double[states]);
            byComponents.solve(paying, guess, new ResidualLimits(0, Vectors.times(margin, 0.9)), run.auxiliary());
            return guess.values();
        });
        if (radius == null) {
            return null;
        }

        BoundedValues answer = BoundedValues.zero(policy.clone());
        answer.witness = (side, state) -> Vectors.tabulate(
                parts.length + 1, k -> k < parts.length ? parts[k][state] : side.sign() * radius[state]);
        run.pool().forEachItem(states, states, state -> answer.setWithin(state, values[state], radius[state]));
        return answer;
    }

    /** Solving by components is one improvement pass over the whole model, and is shown as that. */
    private void report(StateBounds proof, int[] before, int[] after, @Nullable BoundedValues answer) {
        if (run.method() != Method.AUTO || !run.reported() || run.monitor().hasStopped()) {
            return;
        }
        int changed = Vectors.differences(before, after);
        double residual = Vectors.largest(proof.residual, after.length);
        run.report(changed, 1, residual, answer == null ? Double.POSITIVE_INFINITY : answer.bound());
    }

    /** By state, what the tolerance is relative to. */
    private double[] scales(double[] values) {
        double floor = Math.min(tolerance.unit(), Vectors.largest(values, values.length));
        return Vectors.tabulate(
                values.length, state -> Math.abs(values[state]) > floor ? Math.abs(values[state]) : floor);
    }

    private static double[] residuals(double[] scale, double level) {
        double[] residuals = Vectors.times(scale, level);
        Vectors.shift(residuals, ResidualLimits.LEAST);
        return residuals;
    }
}
