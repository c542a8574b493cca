package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.iterate.ProvenSolver;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.LazyRows;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import dev.howard.sparse.Rows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A short cut for a discounted problem in which each pair may end the process, as time makes them. If a pair leaks {@code l} and
 * makes its step only with the chance {@code L / l}, then all leak {@code L}, and every pure policy keeps its values. The process
 * then has one discount and cannot end, which the loop solves and proves in far fewer sweeps.
 */
final class EvenLeaks {
    /** Where leaks differ by more, the pairs would stay put for most of their sweeps. */
    private static final double MOST_RATIO = 6;

    private EvenLeaks() {}

    /**
     * The optimal values.
     *
     * @param states those of the model; the rest are its end states
     */
    static BoundedValues solve(SparseProblem problem, int states, Guess start, Tolerance tolerance, Run run) {
        Choices choices = problem.choices();
        double[] leak = leaks(problem, states);
        Range range = Range.of(leak, 0, leak.length);
        if (run.method() != Method.AUTO
                || range.high() > MOST_RATIO * range.low()
                || IntStream.range(0, states).anyMatch(choices::isTerminal)) {
            return ProvenSolver.values(problem, start, tolerance, run);
        }
        double even = LazyRows.MOST_MOVING * range.low();
        double[] share = new double[leak.length];
        double[] moving = new double[leak.length];
        double[] staying = new double[leak.length];
        for (int pair = 0; pair < leak.length; pair++) {
            share[pair] = even / leak[pair];
            moving[pair] = share[pair] * problem.discount() / (1 - even);
            staying[pair] = (1 - share[pair]) / (1 - even);
        }
        Rows rows = LazyRows.of(choices, states, moving, staying, run.pool());
        Choices closed = new Choices(
                        Arrays.copyOf(choices.firstPair, states + 1),
                        Vectors.identity(leak.length),
                        share,
                        /* rewardError= */ null,
                        rows,
                        12 * choices.rounding)
                .withRewardsOf(choices, share);
        Guess guess = new Guess(
                Arrays.copyOf(start.policy(), states),
                Arrays.copyOf(start.values(), states),
                /* order= */ null,
                start.informed());
        BoundedValues found =
                ProvenSolver.values(new SparseProblem(closed, new Discounted(1 - even, even)), guess, tolerance, run);
        BoundedValues answer = BoundedValues.zero(choices.states);
        for (int state = 0; state < states; state++) {
            answer.copy(state, found, state);
            answer.policy[state] = found.policy[state];
        }
        answer.witness = (side, state) -> state < states ? found.witness(side, state) : answer.bound(side, state);
        return answer;
    }

    /** By pair, what the discount and the chance of ending take together. */
    private static double[] leaks(SparseProblem problem, int states) {
        Choices choices = problem.choices();
        double[] leak = Vectors.filled(choices.pairs(), problem.leak());
        for (int pair = 0; pair < leak.length; pair++) {
            for (int k = choices.end(pair) - 1; k >= choices.begin(pair) && choices.rows.column[k] >= states; k--) {
                leak[pair] += problem.discount() * choices.rows.probability[k];
            }
        }
        return leak;
    }
}
