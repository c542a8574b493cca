package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.StrongComponents;
import dev.howard.iterate.Run;
import dev.howard.operator.Guess;
import dev.howard.sparse.Choices;
import dev.howard.sparse.WorkerPool;

/**
 * The probability of entering the target. Graph analysis finds where it is exactly 0 and exactly 1; in between, it is
 * the expected sum of the chances of stepping to where it is 1.
 */
final class ReachProbability {
    private ReachProbability() {}

    static BoundedValues solve(Task task, Guess start, Tolerance tolerance, Run run) {
        Choices choices = task.choices;
        Reachability paths = new Reachability(choices, run::abandonIfOverdue);
        BoundedValues answer = BoundedValues.zero(choices.states);
        boolean[] usable = paths.pairsOutside(task.stops);
        boolean[] possible;
        boolean[] certain;
        if (task.objective.minimize()) {
            boolean[] avoiding = usable.clone();
            possible = paths.cannotAvoid(task.target, avoiding);
            paths.chooseAny(Flags.not(possible), avoiding, answer.policy);
            certain = Flags.not(paths.mayReach(Flags.not(possible), usable, null));
        } else {
            possible = paths.mayReach(task.target, usable, null);
            certain = paths.surelyReach(task.target, possible, usable.clone(), answer.policy);
        }
        boolean[] open = Flags.without(possible, certain);
        boolean[] pairs = paths.pairsOutside(Flags.not(open));
        double prize = task.factor;
        double[] reward = new double[choices.pairs()];
        run.pool().forEach(reward.length, reward.length, (from, to) -> {
            for (int pair = from; pair < to; pair++) {
                reward[pair] = pairs[pair] ? prize * paths.chanceOf(certain, pair) : 0;
            }
        });
        // Who minimises would stay in an end component, so none is left among the open states.
        WorkerPool.Both<StrongComponents, EndComponents> cycles = run.pool()
                .both(
                        reward.length,
                        () -> paths.components(pairs),
                        () -> task.objective.minimize() ? EndComponents.none(choices) : EndComponents.of(paths, pairs));
        Choices rewarded = choices.withRewards(reward, null);
        new Quotient(paths, rewarded, open, pairs, cycles.first(), cycles.second(), component -> null, run.pool())
                .solveInto(answer, start, tolerance, run);
        run.pool().forEach(choices.states, choices.states, (from, to) -> {
            for (int state = from; state < to; state++) {
                if (certain[state]) {
                    answer.setExactly(state, prize);
                }
            }
        });
        return answer;
    }
}
