package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import java.util.List;

/**
 * The probability of entering the target. Graph analysis finds where it is exactly 0 and exactly 1; in between, it is
 * the expected sum of the chances of stepping to where it is 1.
 */
final class ReachProbability {
    private ReachProbability() {}

    static BoundedValues solve(Task task, Guess start, Tolerance tolerance, Run run) {
        Choices choices = task.choices();
        Reachability paths = new Reachability(choices, run::abandonIfOverdue);
        BoundedValues answer = BoundedValues.zero(choices.states);
        boolean[] usable = paths.pairsOutside(task.stops());
        boolean[] possible;
        boolean[] certain;
        if (task.objective().minimize()) {
            Region trapped = paths.cannotAvoid(task.target(), usable);
            possible = trapped.states();
            paths.chooseAny(Flags.not(possible), trapped.pairs(), answer.policy);
            certain = Flags.not(paths.mayReach(Flags.not(possible), usable));
        } else {
            possible = paths.mayReach(task.target(), usable);
            certain = paths.steerTowards(
                    task.target(), paths.surelyReach(task.target(), usable).pairs(), answer.policy);
        }

        boolean[] open = Flags.without(possible, certain);
        boolean[] pairs = paths.pairsOf(open);
        double prize = task.factor();
        double[] reward = new double[choices.pairs()];
        run.pool().forEachItem(reward.length, reward.length, pair -> {
            reward[pair] = pairs[pair] ? prize * paths.chanceOf(certain, pair) : 0;
        });
        // Who minimises would stay in an end component, so none is left among the open states.
        boolean[] mayIdle = task.objective().minimize() ? new boolean[pairs.length] : pairs;
        if (run.pool().parts(reward.length) > 1) {
            // The two slowest analyses run side by side, and the reduction finds them in the cache.
            List<Runnable> analyses = List.of(() -> EndComponents.of(paths, mayIdle), () -> paths.components(pairs));
            run.pool().run(analyses.size(), k -> analyses.get(k).run());
        }
        EndComponents free = EndComponents.of(paths, mayIdle);
        Choices rewarded = choices.withRewards(reward, null);
        new ShortestPathReduction(paths, rewarded, new Region(open, pairs), free, _ -> null, run)
                .solveInto(answer, start, tolerance);
        answer.setExactly(certain, prize);
        return answer;
    }
}
