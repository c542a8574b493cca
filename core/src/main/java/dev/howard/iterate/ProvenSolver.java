package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.operator.Guess;
import dev.howard.operator.StoredOperator;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;

/** The ways into the loop. Each moves the guess on, and returns true bounds whether or not it meets the tolerance. */
public final class ProvenSolver {
    private ProvenSolver() {}

    /**
     * The optimal values of a discounted problem, or of a stochastic shortest path problem. {@link UniformBounds} come free
     * with each round; bounds by state are for where those do not apply, or where rounding keeps them too wide.
     */
    public static BoundedValues values(SparseProblem problem, Guess guess, Tolerance tolerance, Run run) {
        if (!(problem.kind() instanceof Discounted kind)) {
            return values(problem, components(problem), guess, tolerance, run);
        }
        if (isWorthNothing(problem.choices())) {
            return nothing(problem.choices(), guess, run);
        }
        StoredOperator operator = new StoredOperator(problem, guess, run);
        SpanRule rule = new SpanRule(kind, tolerance);
        Schedules.iterate(operator, rule, run);
        BoundedValues answer = UniformBounds.of(kind, rule.residual())
                .answer(problem.choices()::isTerminal, guess.policy(), operator.backup);
        if (rule.residual().isFinite()) {
            answer.witness = UniformBounds.witness(kind, rule.residual(), guess.values());
        }
        if (rule.isMet() || run.mustStop()) {
            return answer;
        }
        Guess rough = guess.withValues(answer.value.clone());
        return new IterativeRefinement(problem, components(problem), tolerance, run).solve(rough, answer);
    }

    /** The same by state alone, for a problem whose strongly connected components are known. */
    public static BoundedValues values(
            SparseProblem problem, StrongComponents components, Guess guess, Tolerance tolerance, Run run) {
        return isWorthNothing(problem.choices())
                ? nothing(problem.choices(), guess, run)
                : new IterativeRefinement(problem, components, tolerance, run).solve(guess, null);
    }

    /** About the optimal values of a discounted problem, for a caller that proves its own bounds. */
    public static double[] estimate(SparseProblem problem, Guess guess, Tolerance tolerance, Run run) {
        if (isWorthNothing(problem.choices())) {
            return new double[problem.states()];
        }
        StoredOperator operator = new StoredOperator(problem, guess, run);
        SpanRule rule = new SpanRule(problem.kind(), tolerance);
        Schedules.iterate(operator, rule, run);
        if (!problem.choices().mayEnd && problem.kind() instanceof Discounted kind) {
            Vectors.shift(
                    operator.backup, UniformBounds.of(kind, rule.residual()).shift());
        }
        return operator.backup;
    }

    /**
     * Bounds on the optimal gain of a process that cannot end, in every state, and on the gain of the guess's policy. They
     * narrow only if the gain is the same in all states.
     *
     * @param mostIdleRounds the rounds without progress after which to give up
     */
    public static Range gain(Choices choices, Guess guess, Tolerance tolerance, Run run, int mostIdleRounds) {
        SparseProblem problem = new SparseProblem(choices, new ProblemKind.Average());
        SpanRule rule = new SpanRule(problem.kind(), tolerance);
        Schedules.iterate(new StoredOperator(problem, guess, run), rule, run, mostIdleRounds);
        return rule.residual().proven();
    }

    private static StrongComponents components(SparseProblem problem) {
        Choices choices = problem.choices();
        return choices.cache()
                .get("all components", () -> StrongComponents.of(Graph.of(choices, Flags.all(choices.pairs()))));
    }

    /** Whether the best reward is 0 in every state. The tolerance then allows no error, and no iteration gets there. */
    private static boolean isWorthNothing(Choices choices) {
        for (int state = 0; state < choices.states; state++) {
            boolean free = choices.isTerminal(state);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (choices.reward[pair] + choices.rewardError(pair) > 0) {
                    return false;
                }
                free |= choices.isUnpaid(pair);
            }
            if (!free) {
                return false;
            }
        }
        return true;
    }

    private static BoundedValues nothing(Choices choices, Guess guess, Run run) {
        BoundedValues answer = BoundedValues.zero(choices.states);
        for (int state = 0; state < choices.states; state++) {
            int kept = guess.policy()[state];
            answer.policy[state] = kept != NONE && choices.isUnpaid(kept)
                    ? kept
                    : Arrays.stream(choices.pairsOf(state))
                            .filter(choices::isUnpaid)
                            .findFirst()
                            .orElse(NONE);
        }
        int changed = Vectors.differences(guess.policy(), answer.policy);
        if (changed > 0) {
            run.report(changed, 0, 0, 0);
        }
        run.report(0, 0, 0, 0);
        return answer;
    }
}
