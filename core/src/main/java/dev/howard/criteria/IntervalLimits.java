package dev.howard.criteria;

import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.model.ModelException;
import dev.howard.operator.Intervals;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.store.Branches;

/** What the proofs for intervals need without a discount or a horizon. */
final class IntervalLimits {
    private static final int BOTH_SIGNS = 3;

    private IntervalLimits() {}

    /** Refuses a process in which nature could change the graph, or the sign of what a cycle earns. */
    static void check(Task task, Intervals intervals, Run run) {
        Choices choices = intervals.choices();
        Branches branches = intervals.branches();
        Reachability paths = new Reachability(choices, run);
        boolean[] taken = Flags.where(choices.pairs(), pair -> !task.isOver(paths.stateOf(pair)));
        int signs = 0;
        for (int pair = 0; pair < taken.length; pair++) {
            for (int branch = branches.first()[pair]; taken[pair] && branch < branches.first()[pair + 1]; branch++) {
                if (branches.weight()[branch] == 0) {
                    throw new ModelException("state '" + task.name(paths.stateOf(pair))
                            + "' has an interval that begins at 0, so nature could take an outcome away."
                            + " That needs a discount below 1 or a horizon; or begin it a little above 0");
                }
                signs |= sign(intervals.reward(pair, branch));
            }
        }
        if (signs != BOTH_SIGNS) {
            return;
        }
        EndComponents cycles = EndComponents.of(paths, taken);
        int[] signsOfCycle = new int[cycles.count()];
        for (int pair = 0; pair < taken.length; pair++) {
            for (int branch = branches.first()[pair];
                    cycles.inside()[pair] && branch < branches.first()[pair + 1];
                    branch++) {
                int cycle = cycles.of()[paths.stateOf(pair)];
                signsOfCycle[cycle] |= sign(intervals.reward(pair, branch));
                if (signsOfCycle[cycle] == BOTH_SIGNS) {
                    throw new ModelException("state '" + task.name(paths.stateOf(pair))
                            + "' lies on endless cycles with both gains and losses, and howard has no proof for their total with intervals."
                            + " Give a discount below 1, or a horizon");
                }
            }
        }
    }

    /** One bit for a gain, and another for a loss. */
    private static int sign(double reward) {
        return reward > 0 ? 1 : reward < 0 ? 2 : 0;
    }
}
