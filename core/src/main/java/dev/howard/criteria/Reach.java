package dev.howard.criteria;

import dev.howard.certify.Answer;
import dev.howard.certify.Tolerance;
import dev.howard.graph.Components;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Paths;
import dev.howard.iterate.Guess;
import dev.howard.iterate.Run;
import dev.howard.kernel.Choices;

/**
 * The probability of entering the target. Graph analysis finds where it is exactly 0 and exactly 1; in between, it is
 * the expected sum of the chances of stepping to where it is 1.
 */
final class Reach {
    private Reach() {}

    static Answer solve(Task task, Guess start, Tolerance tolerance, Run run) {
        Choices choices = task.choices;
        Paths paths = new Paths(choices);
        Answer answer = Answer.zero(choices.states);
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
        usable = paths.pairsOutside(Flags.not(open));
        double prize = task.factor;
        double[] reward = new double[choices.pairs()];
        for (int pair = 0; pair < reward.length; pair++) {
            reward[pair] = usable[pair] ? prize * paths.chanceOf(certain, pair) : 0;
        }
        // Who minimises would stay in an end component, so none is left among the open states.
        Components cycles = Components.of(Graph.of(choices, usable));
        EndComponents free =
                task.objective.minimize() ? EndComponents.none(choices) : EndComponents.of(paths, usable, cycles);
        new Quotient(
                        paths,
                        choices.withRewards(reward, null),
                        open,
                        usable,
                        cycles,
                        free,
                        component -> null,
                        run.team())
                .solveInto(answer, start, tolerance, run);
        for (int state = 0; state < choices.states; state++) {
            if (certain[state]) {
                answer.setExactly(state, prize);
            } else if (open[state]) {
                answer.clamp(state, Math.min(0, prize), Math.max(0, prize));
            }
        }
        return answer;
    }
}
