package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.iterate.ProvenSolver;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The bias of a chain: the expected sum of reward minus gain, in the mean over the number of steps. It averages to 0
 * over each recurrent class.
 *
 * @param classes the recurrent classes
 */
record Bias(Choices chain, Reachability paths, EndComponents classes, Run run) {
    private static final Tolerance TOLERANCE = new Tolerance(1e-8, 1);

    Bias(Choices chain, Run run) {
        Reachability paths = new Reachability(chain, run::abandonIfOverdue);
        this(chain, paths, EndComponents.of(paths), run);
    }

    double[] solve() {
        ComponentGains relative = new ComponentGains(chain, classes, Guess.blank(chain.states));
        double[] gain = extended(solveEach(relative), _ -> 0);

        // Relative values are the bias but for a constant in each class: their mean, which is their gain as rewards.
        Choices asRewards = chain.withRewards(pair -> relative.values[paths.stateOf(pair)]);
        double[] bias = solveEach(new ComponentGains(asRewards, classes, Guess.blank(chain.states)));
        Arrays.setAll(bias, state -> relative.values[state] - bias[state]);

        return extended(bias, pair -> chain.reward[pair] - gain[paths.stateOf(pair)]);
    }

    /** By state, the gain of its class, or 0. */
    private double[] solveEach(ComponentGains gains) {
        double[] byClass = Vectors.tabulate(
                classes.count(), number -> gains.solve(number, TOLERANCE, run).middle());
        return Vectors.tabulate(chain.states, state -> classes.of()[state] == NONE ? 0 : byClass[classes.of()[state]]);
    }

    /** Extends values of the recurrent states to the others, which collect rewards on their way there. */
    private double[] extended(double[] values, IntToDoubleFunction rewardOfPair) {
        Choices passing = chain.select(Flags.not(classes.inside()))
                .withRewards(pair -> rewardOfPair.applyAsDouble(pair) + chain.rows.expect(chain.row[pair], values));
        SparseProblem problem = SparseProblem.shortestPath(passing);
        double[] all = ProvenSolver.values(problem, Guess.blank(chain.states), TOLERANCE, run).value;
        Vectors.add(all, values);
        return all;
    }
}
