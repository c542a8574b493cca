package dev.howard.criteria;

import static dev.howard.kernel.Choices.NONE;

import dev.howard.certify.Answer;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Paths;
import dev.howard.iterate.Guess;
import dev.howard.iterate.Run;
import dev.howard.kernel.Choices;
import dev.howard.kernel.Range;
import dev.howard.model.ModelException;
import org.jspecify.annotations.Nullable;

/** The expected sum of rewards. Graph analysis finds where it is infinite, and leaves a shortest path problem. */
final class Total {
    private final Task task;
    private final Choices choices;
    private final Paths paths;
    private final Guess start;
    private final Tolerance tolerance;
    private final Run run;
    private final Answer answer;
    private final boolean[] usable;

    Total(Task task, Guess start, Tolerance tolerance, Run run) {
        this.task = task;
        this.choices = task.choices;
        this.paths = new Paths(choices);
        this.start = start;
        this.tolerance = tolerance;
        this.run = run;
        answer = Answer.zero(choices.states);
        usable = paths.pairsOutside(task.stops);
    }

    Answer solve() {
        if (task.objective.target().isEmpty()) {
            return forEver();
        }
        return task.objective.minimize() ? leastUntilTarget() : mostUntilTarget();
    }

    private Answer forEver() {
        Cycles cycles = new Cycles(paths, usable, answer.policy, run);
        if (cycles.isUndecided()) {
            return Answer.unproven(choices, start.policy, start.values);
        }
        boolean[] havens = Flags.where(
                choices.states,
                state -> choices.isTerminal(state) || cycles.free.of[state] != NONE || cycles.gaining[state]);
        boolean[] safePairs = usable.clone();
        boolean[] safe = paths.surelyReach(havens, safePairs, null);
        // A state that heads for a gain may end up in another haven, where the sum stays finite.
        boolean[] endless = paths.mayReach(cycles.gaining, safePairs, answer.policy);
        refuse(Flags.without(cycles.cancelling, endless), cancels());
        refuse(
                Flags.without(paths.mayReach(endless, usable, null), endless),
                "it may lead both to endless gain and to endless loss. Use a discount below 1, or the average criterion");
        boolean[] finite = Flags.without(safe, endless);
        paths.chooseAny(finite, cycles.free.inside, answer.policy);
        setInfinite(endless, Double.POSITIVE_INFINITY);
        setInfinite(Flags.not(safe), Double.NEGATIVE_INFINITY);
        return solve(finite, safePairs, cycles.free, Range.ZERO);
    }

    /** Missing the target counts as an infinite sum, which is then the worst that can happen. */
    private Answer leastUntilTarget() {
        boolean[] finite = paths.surelyReach(task.target, usable.clone(), null);
        boolean[] safePairs = usable.clone();
        paths.cannotAvoid(Flags.not(finite), safePairs);
        Cycles cycles = new Cycles(paths, safePairs, answer.policy, run);
        if (cycles.isUndecided()) {
            return Answer.unproven(choices, start.policy, start.values);
        }
        refuse(
                cycles.gaining,
                "it lies on a cycle of negative cost, so each further turn before the target is better."
                        + " Correct the costs, or set a horizon");
        refuse(cycles.cancelling, cancels());
        setInfinite(Flags.not(finite), Double.NEGATIVE_INFINITY);
        return solve(finite, safePairs, cycles.free, null);
    }

    /** Missing the target counts as an infinite sum, which is then the best. So no end component is left. */
    private Answer mostUntilTarget() {
        boolean[] avoiding = usable.clone();
        boolean[] clear = Flags.not(paths.cannotAvoid(task.target, avoiding));
        paths.chooseAny(clear, avoiding, answer.policy);
        boolean[] endless = paths.mayReach(clear, usable, answer.policy);
        setInfinite(endless, Double.POSITIVE_INFINITY);
        return solve(Flags.not(endless), usable, EndComponents.none(choices), null);
    }

    private Answer solve(boolean[] finite, boolean[] pairs, EndComponents free, @Nullable Range stay) {
        boolean[] open = Flags.without(finite, task.stops);
        Quotient.of(paths, choices, open, pairs, free, component -> stay, run.team())
                .solveInto(answer, start, tolerance, run);
        return answer;
    }

    private void setInfinite(boolean[] states, double infinity) {
        for (int state = 0; state < states.length; state++) {
            if (states[state]) {
                answer.setExactly(state, infinity);
            }
        }
    }

    private static String cancels() {
        return "it lies on a cycle whose gains and losses cancel. Give the cycle a cost, use a discount below 1, or use"
                + " the average criterion";
    }

    private void refuse(boolean[] states, String reason) {
        int state = Flags.first(states);
        if (state >= 0) {
            throw new ModelException(
                    "the sum of rewards has no limit from state '" + task.name(state) + "': " + reason);
        }
    }
}
