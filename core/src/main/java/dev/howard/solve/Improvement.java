package dev.howard.solve;

import dev.howard.criteria.Greedy;
import dev.howard.kernel.Choices;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective.Criterion;
import java.util.Arrays;
import java.util.List;

/**
 * One greedy step from a policy. The new policy is nowhere worse: a state keeps its action if that is among the best,
 * and other ties go to the action that earns most in the end.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Improvement<S, A> {
    /** The policy is evaluated at least this finely, so that actions tie only if they are all but equal. */
    private static final double FINE = 1e-10;

    private final Solution<S, A> before;
    private final Solution<S, A> after;
    private final Shares given;
    private final boolean[] best;

    private Improvement(Solution<S, A> before, Solution<S, A> after, Shares given, boolean[] best) {
        this.given = given;
        this.before = before;
        this.after = after;
        this.best = best;
    }

    static <S, A> Improvement<S, A> of(Session<S, A> session, Shares policy) {
        Solution<S, A> before = session.evaluate(policy, Math.min(FINE, session.settings.tolerance));
        boolean[] best = Greedy.best(session.task, before.answer);
        if (session.task.objective.criterion() == Criterion.AVERAGE) {
            Greedy.narrow(best, session.task, before.details.biases());
        }
        Choices choices = session.task.choices;
        boolean[] candidates = best.clone();
        for (int state = 0; state < choices.states; state++) {
            int current = policy.certainPair(state);
            // Where the policy loses without limit all its actions may tie, and keeping one would lead nowhere.
            if (current != Choices.NONE && best[current] && before.answer.value[state] != Double.NEGATIVE_INFINITY) {
                Arrays.fill(candidates, choices.firstPair[state], choices.firstPair[state + 1], false);
                candidates[current] = true;
            }
        }
        Status done = before.status().isComplete() ? Status.IMPROVED : before.status();
        return new Improvement<>(before, session.solveAmong(candidates, done), policy, best);
    }

    /** The given policy, with its values and its action values. */
    public Solution<S, A> before() {
        return before;
    }

    /** The new policy, with its own values. */
    public Solution<S, A> after() {
        return after;
    }

    /** The number of states that act otherwise now. If it is 0, no single step does better than the given policy. */
    public int changed() {
        int changed = 0;
        for (int state = 0; state < after.answer.policy.length; state++) {
            changed += given.certainPair(state) == after.answer.policy[state] ? 0 : 1;
        }
        return changed;
    }

    /** The actions of a state that are best for the given policy's values, as far as their bounds can tell. */
    public List<A> ties(S state) {
        Mdp<S, A> mdp = before.mdp();
        return Arrays.stream(mdp.choices().pairsOf(mdp.indexOf(state)))
                .filter(pair -> best[pair])
                .mapToObj(mdp::actionOfPair)
                .toList();
    }
}
