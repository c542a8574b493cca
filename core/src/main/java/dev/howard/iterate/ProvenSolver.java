package dev.howard.iterate;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Residual;
import dev.howard.certify.Tolerance;
import dev.howard.certify.UniformBounds;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.method.Round;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;

/** The ways into the loop. Each moves the guess on, and returns true bounds whether or not it meets the tolerance. */
public final class ProvenSolver {
    private ProvenSolver() {}

    /**
     * The optimal values of a discounted problem, or of a stochastic shortest path problem. MacQueen's bounds come free
     * with each round; bounds by state are for where those do not apply, or drown in rounding.
     */
    public static BoundedValues values(SparseProblem problem, Guess guess, Tolerance tolerance, Run run) {
        if (problem.leak() == 0) {
            return values(problem, components(problem), guess, tolerance, run);
        }
        if (isWorthNothing(problem.choices())) {
            return nothing(problem.choices(), guess, run);
        }
        SpanRule goal = new SpanRule(problem, tolerance);
        double[] backup = new PolicyIteration(problem, guess, goal, run).run();
        BoundedValues answer =
                UniformBounds.of(problem, goal.residual()).answer(problem.choices()::isTerminal, guess.policy, backup);
        if (goal.residual().isFinite()) {
            answer.witness = UniformBounds.witness(problem, goal.residual(), guess.values);
        }
        if (goal.isMet() || run.mustStop()) {
            return answer;
        }
        Guess rough = new Guess(guess.policy, answer.value.clone(), guess.order, true);
        return new IterativeRefinement(problem, components(problem), tolerance, run).solve(rough, answer);
    }

    /** About the optimal values of a discounted problem, for a caller that proves its own bounds. */
    public static double[] estimate(SparseProblem problem, Guess guess, Tolerance tolerance, Run run) {
        if (isWorthNothing(problem.choices())) {
            return new double[problem.states()];
        }
        SpanRule goal = new SpanRule(problem, tolerance);
        double[] backup = new PolicyIteration(problem, guess, goal, run).run();
        if (!problem.choices().mayEnd) {
            Vectors.shift(backup, UniformBounds.of(problem, goal.residual()).shift());
        }
        return backup;
    }

    /** The same as {@link #values}, by state alone, for a problem whose strongly connected components are known. */
    public static BoundedValues values(
            SparseProblem problem, StrongComponents components, Guess guess, Tolerance tolerance, Run run) {
        if (isWorthNothing(problem.choices())) {
            return nothing(problem.choices(), guess, run);
        }
        return new IterativeRefinement(problem, components, tolerance, run).solve(guess, null);
    }

    /**
     * The optimal gain of a process that cannot end: it lies in the {@linkplain Residual#proven proven} range of the
     * result, in every state, and so does the gain of the guess's policy. The range narrows only if the gain is the same
     * in all states.
     *
     * @param idleRounds the rounds without progress after which to give up
     */
    public static Residual gain(Choices choices, Guess guess, Tolerance tolerance, Run run, int idleRounds) {
        SparseProblem problem = SparseProblem.undiscounted(choices);
        SpanRule goal = new SpanRule(problem, tolerance);
        new PolicyIteration(problem, guess, goal, run).run(idleRounds);
        return goal.residual();
    }

    private static StrongComponents components(SparseProblem problem) {
        return StrongComponents.of(
                Graph.of(problem.choices(), Flags.all(problem.choices().pairs())));
    }

    /** Whether the best reward is 0 in every state. The tolerance then allows no error, and no iteration gets there. */
    private static boolean isWorthNothing(Choices choices) {
        for (int state = 0; state < choices.states; state++) {
            boolean free = choices.isTerminal(state);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                double most = choices.reward[pair] + choices.rewardError(pair);
                if (most > 0) {
                    return false;
                }
                free |= isFree(choices, pair);
            }
            if (!free) {
                return false;
            }
        }
        return true;
    }

    private static boolean isFree(Choices choices, int pair) {
        return choices.reward[pair] == 0 && choices.rewardError(pair) == 0;
    }

    private static BoundedValues nothing(Choices choices, Guess guess, Run run) {
        BoundedValues answer = BoundedValues.zero(choices.states);
        int changed = 0;
        for (int state = 0; state < choices.states; state++) {
            int pair = guess.policy[state];
            if (!choices.isTerminal(state) && (pair == Choices.NONE || !isFree(choices, pair))) {
                pair = choices.firstPair[state];
                while (!isFree(choices, pair)) {
                    pair++;
                }
                changed++;
            }
            answer.policy[state] = pair;
        }
        if (changed > 0) {
            run.report(new Round(changed, 0, 0, 0));
        }
        run.report(new Round(0, 0, 0, 0));
        return answer;
    }
}
