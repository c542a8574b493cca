package dev.howard.iterate;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Shaping;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.evaluate.Accuracy;
import dev.howard.operator.Guess;
import dev.howard.operator.SoftBackups;
import dev.howard.operator.SoftOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Solves a discounted problem with soft choices. The soft operator is monotone, and adding a constant to the values adds its
 * discounted share to the backup. That is all that {@link UniformBounds} and {@link Shaping} need.
 */
public record SoftSolver(double temperature, Tolerance tolerance, Run run) {
    /** The largest share of the residual that an evaluation leaves. */
    private static final double MOST_LEFT = 0.01;

    /** Of the plain solve that gives the first values. */
    private static final double ROUGH_TOLERANCE = 0.01;

    /** The optimal soft values, with the softmax as their {@linkplain BoundedValues#share shares}. */
    public BoundedValues solve(SparseProblem problem, Guess guess) {
        if (Vectors.isZero(guess.values())) {
            // The plain method has its ways to carry values far in few rounds.
            Tolerance rough = new Tolerance(ROUGH_TOLERANCE, tolerance.unit());
            double[] plain = ProvenSolver.estimate(problem, guess, rough, run.auxiliary());
            Arrays.setAll(guess.values(), state -> Double.isFinite(plain[state]) ? plain[state] : 0);
        }
        BoundedValues uniform = iterate(problem, guess, run);
        double excess = tolerance.excess(uniform);
        if (excess <= 1 || run.mustStop() || !Double.isFinite(uniform.bound())) {
            return uniform;
        }
        BoundedValues refined = refine(problem, uniform.value);
        BoundedValues better = tolerance.excess(refined) <= excess ? refined : uniform;
        run.report(0, 0, better.bound() * problem.leak(), better.bound());
        return better;
    }

    private BoundedValues iterate(SparseProblem problem, Guess guess, Run loop) {
        Discounted kind = (Discounted) problem.kind();
        SoftOperator operator = new SoftOperator(problem, temperature, guess, loop, _ -> {});
        SpanRule rule = new SpanRule(kind, tolerance);
        PolicyIteration.run(
                operator, new Newton(operator, rule, tolerance.relative() * temperature * kind.leak()), rule, loop);
        BoundedValues answer = UniformBounds.of(kind, rule.residual())
                .answer(problem.choices()::isTerminal, guess.policy(), operator.backup);
        answer.share = operator.backups.share;
        if (rule.residual().isFinite()) {
            answer.witness = UniformBounds.witness(kind, rule.residual(), guess.values());
        }
        return answer;
    }

    /**
     * Bounds by state, for values of unlike sizes or a discount next to 1. It solves for what some rough values lack, and calls
     * their sum {@code w}. If a backup moves {@code w(s)} by at most {@code e(s)}, then no policy is further from {@code w} than
     * the most that can be collected of {@code e}, which is a plain problem.
     */
    private BoundedValues refine(SparseProblem problem, double[] rough) {
        int states = problem.states();
        SparseProblem rest = Shaping.without(rough, problem, run.pool());
        SparseProblem unerring = rest.with(rest.choices().withRewards(rest.choices().reward, /* errors= */ null));
        double[] lack = iterate(unerring, Guess.blank(states), run.unreported()).value;
        Choices advantages = Shaping.without(lack, rest, run.pool()).choices();

        BoundedValues answer = BoundedValues.zero(states);
        SoftBackups backups = new SoftBackups(problem.with(advantages), temperature, run.pool());
        double[] moved = new double[states];
        backups.apply(new double[states], answer.policy, moved);
        answer.share = backups.share;
        double[] errors = new double[advantages.pairs()];
        run.pool().forEachItem(states, errors.length, state -> writeErrors(advantages, state, moved[state], errors));
        if (!Vectors.areFinite(errors)) {
            return BoundedValues.unproven(advantages, advantages.firstPairs(), rough);
        }

        double floor = tolerance.allowed(0, Vectors.largest(rough, states));
        BoundedValues radius = ProvenSolver.values(
                problem.with(advantages.withRewards(errors, /* errors= */ null)),
                Guess.blank(states),
                new Tolerance(ROUGH_TOLERANCE, floor),
                run.auxiliary());
        for (int state = 0; state < states; state++) {
            answer.setWithin(state, rough[state] + lack[state], radius.upper[state]);
        }
        answer.witness = (side, state) -> DoubleStream.concat(
                        DoubleStream.of(rough[state], lack[state]),
                        DoubleStream.of(radius.witness(Side.UPPER, state)).map(term -> side.sign() * term))
                .toArray();
        return answer;
    }

    /** An action that is far behind has a share of 0, and is charged part of its gap, so that errors beyond it do not count. */
    private void writeErrors(Choices advantages, int state, double moved, double[] errors) {
        int first = advantages.firstPair[state];
        int end = advantages.firstPair[state + 1];
        double error = 0;
        for (int pair = first; pair < end; pair++) {
            double gap = moved - advantages.reward[pair] - 4 * advantages.rewardError(pair);
            errors[pair] = -Math.max(0, gap / 2 - SoftBackups.NEGLIGIBLE_GAP * temperature);
            error = errors[pair] < 0 ? error : Math.max(error, advantages.rewardError(pair));
        }
        double most = 1.01 * Math.abs(moved) + 4 * error + SoftBackups.error(end - first, temperature, 0);
        for (int pair = first; pair < end; pair++) {
            errors[pair] += most;
        }
    }

    /**
     * Evaluates more finely as the residual shrinks, which keeps convergence quadratic. It goes on past the tolerance of the
     * values until the shares have it too, since those depend on differences of values over the temperature.
     *
     * @param settled half the span of the residual at which they have
     */
    private record Newton(SoftOperator operator, SpanRule rule, double settled) implements Schedule {
        @Override
        public long evaluate(long changed, StallDetector progress) {
            double distance = rule.distance();
            if (!(distance > 0)) {
                return 0;
            }
            double enough =
                    Math.max(Math.min(settled, rule.target()), rule.residual().noise()) / 4;
            double useful = Math.min(progress.tightened(MOST_LEFT), distance / operator.temperature);
            double reduction = Math.clamp(Math.max(useful, enough / distance), Accuracy.FINEST_REDUCTION, 0.3);
            return operator.evaluate(new Accuracy(reduction, null)).sweeps();
        }

        @Override
        public boolean isFinished(StoppingRule stoppingRule, long changed, StallDetector progress) {
            return (rule.isMet() && rule.distance() <= settled) || progress.isStalled(rule);
        }
    }
}
