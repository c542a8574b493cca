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
        double[] asRewards = new double[chain.pairs()];
        Arrays.setAll(asRewards, pair -> relative.values[paths.stateOf(pair)]);
        double[] bias =
                solveEach(new ComponentGains(chain.withRewards(asRewards, null), classes, Guess.blank(chain.states)));
        Arrays.setAll(bias, state -> relative.values[state] - bias[state]);

        return extended(bias, pair -> chain.reward[pair] - gain[paths.stateOf(pair)]);
    }

    /** By state, the gain of its class, or 0. */
    private double[] solveEach(ComponentGains gains) {
        double[] byClass = new double[classes.count];
        Arrays.setAll(byClass, number -> gains.solve(number, TOLERANCE, run).middle());
        double[] byState = new double[chain.states];
        Arrays.setAll(byState, state -> classes.of[state] == NONE ? 0 : byClass[classes.of[state]]);
        return byState;
    }

    /** Extends values of the recurrent states to the others, which collect rewards on their way there. */
    private double[] extended(double[] values, IntToDoubleFunction rewardOfPair) {
        Choices.Selection passing = chain.select(Flags.not(classes.inside));
        double[] reward = new double[passing.choices().pairs()];
        Arrays.setAll(reward, step -> {
            int pair = passing.origin(step);
            return rewardOfPair.applyAsDouble(pair) + chain.rows.expect(chain.row[pair], values);
        });
        SparseProblem problem = SparseProblem.shortestPath(passing.choices().withRewards(reward, null));
        double[] all = ProvenSolver.values(problem, Guess.blank(chain.states), TOLERANCE, run).value;
        Arrays.setAll(all, state -> all[state] + values[state]);
        return all;
    }
}
