package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.iterate.Estimates;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.Objective.Criterion;
import dev.howard.operator.Guess;
import dev.howard.operator.Intervals;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves the plain problems of one side of an undiscounted {@link RobustSolver}, with no graph analysis and no proof of their own. That
 * will do where no policy can idle: the robust backup then proves the side, whatever values it is given.
 */
final class PlainEstimates {
    private final boolean[] settled;
    private final Run run;
    private @Nullable Estimates estimates;

    /** For a task that has these {@link #settled} states. */
    PlainEstimates(boolean[] settled, Run run) {
        this.settled = settled;
        this.run = run;
    }

    /** The states in which nothing more can be earned, if every policy comes to one of them and the run may estimate; or null. */
    static boolean @Nullable [] settled(Task task, Intervals intervals, Run run) {
        Choices choices = intervals.choices();
        if (run.method() != Method.AUTO
                || run.evaluation() != Evaluation.AUTO
                || IntStream.range(0, choices.states)
                        .anyMatch(state -> task.isOver(state) && Double.isInfinite(task.worthOfStaying(state)))) {
            return null;
        }
        Reachability paths = new Reachability(choices, run);
        boolean[] live = Flags.not(task.stops());
        // Where missing the target counts as an infinite sum, to earn nothing more settles nothing.
        if (task.objective().criterion() == Criterion.REACH
                || task.objective().target().isEmpty()) {
            boolean[] usable = choices.pairsOf(live);
            boolean[] paying = task.objective().criterion() == Criterion.REACH
                    ? task.target()
                    : paths.statesOf(Flags.where(usable.length, pair -> usable[pair] && intervals.pays(pair)));
            live = Flags.both(live, paths.mayReach(paying, usable));
        }
        return EndComponents.of(paths, choices.pairsOf(live)).count() == 0 ? Flags.not(live) : null;
    }

    /** Values whose residuals are each within a share of the value, or of a floor. Their bounds are infinite. */
    BoundedValues of(Choices plain, Guess start, double share, double floor) {
        Choices.Selection ending = plain.select(plain.pairsOf(Flags.not(settled)));
        double[] values = Vectors.tabulate(plain.states, state -> settled[state] ? 0 : start.values()[state]);
        Guess guess = new Guess(ending.within(start.policy()), values, /* order= */ null, start.informed());
        estimates = estimates == null ? new Estimates(ending.choices(), run) : estimates;
        estimates.converge(ending.choices(), guess, share, floor);
        return BoundedValues.unproven(
                plain, Arrays.stream(guess.policy()).map(ending::origin).toArray(), values);
    }
}
