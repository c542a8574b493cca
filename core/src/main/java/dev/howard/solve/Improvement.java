package dev.howard.solve;

import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.criteria.Ties;
import dev.howard.method.Status;
import dev.howard.model.Objective.Criterion;
import dev.howard.session.Session;
import dev.howard.session.StoredSolution;
import dev.howard.sparse.Choices;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One greedy step from a policy. The new policy is nowhere worse: a state keeps its action if that is among the best,
 * and other ties go to the action that earns most in the end. A step that runs out of time changes nothing.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Improvement<S, A> {
    /** The policy is evaluated at least this finely, so that actions tie only if they are all but equal. */
    private static final double EVALUATION_TOLERANCE = 1e-10;

    /** Where gains may differ, a tie lets the bias decide, so they tie only if they are equal but for rounding. */
    private static final double GAIN_TOLERANCE = 1e-13;

    /** That may take exact values, which are too slow for more states than this. */
    private static final int MAX_STATES_FOR_GAIN_TOLERANCE = 1000;

    private final StoredSolution<S, A> before;
    private final StoredSolution<S, A> after;

    private final boolean[] best;
    private final int changed;

    private Improvement(StoredSolution<S, A> before, StoredSolution<S, A> after, boolean[] best, int changed) {
        this.changed = changed;
        this.before = before;
        this.after = after;
        this.best = best;
    }

    static <S, A> Improvement<S, A> of(Session<S, A> session, StochasticPolicy policy) {
        Task task = session.task;
        boolean average = task.objective.criterion() == Criterion.AVERAGE;
        boolean gainsMayDiffer = average && !task.with(policy.chain()).hasOneGain();
        boolean finest = gainsMayDiffer && task.choices.states <= MAX_STATES_FOR_GAIN_TOLERANCE;
        double fine = Math.min(finest ? GAIN_TOLERANCE : EVALUATION_TOLERANCE, session.settings.tolerance);
        StoredSolution<S, A> before = session.evaluate(policy, fine);
        Status done = before.status().isComplete() ? Status.IMPROVED : before.status();
        boolean[] best = Ties.best(task, before.answer);
        if (average && !done.isComplete()) {
            return unchanged(session, policy, before, best, done);
        }
        boolean[] keepGain = best.clone();
        if (average) {
            if (gainsMayDiffer) {
                Ties.dropLeaks(best, task, before.answer);
            }
            try {
                Ties.narrow(best, task, before.biases());
            } catch (Stopped stopped) {
                return unchanged(session, policy, before, best, stopped.status());
            }
        }
        StoredSolution<S, A> after = session.solveAmong(candidates(task.choices, policy, before, best), fine, done);
        if (isWorse(after, before)) {
            // Each change is better alone, and together they lose. The best of all these pairs, the old ones among
            // them, cannot.
            for (int state = 0; state < task.choices.states; state++) {
                for (int pair : task.choices.pairsOf(state)) {
                    keepGain[pair] |= policy.of(state, pair) > 0;
                }
            }
            after = session.solveAmong(keepGain, fine, done);
        }
        boolean cutShort = after.status() == Status.TIME_LIMIT || after.status() == Status.INTERRUPTED;
        return cutShort || isWorse(after, before)
                ? unchanged(session, policy, before, best, cutShort ? after.status() : done)
                : new Improvement<>(before, after, best, changes(task, policy, after.answer.policy));
    }

    private static int changes(Task task, StochasticPolicy old, int[] policy) {
        return (int) IntStream.range(0, policy.length)
                .filter(state -> !task.isOver(state) && old.certainPair(state) != policy[state])
                .count();
    }

    /** The best pairs, but only its own where the policy has one of them. */
    private static boolean[] candidates(
            Choices choices, StochasticPolicy policy, StoredSolution<?, ?> before, boolean[] best) {
        boolean[] candidates = best.clone();
        for (int state = 0; state < choices.states; state++) {
            int current = policy.certainPair(state);
            // Where the policy loses without limit all its actions may tie, and keeping one would lead nowhere.
            if (current != Choices.NONE && best[current] && before.answer.value[state] != Double.NEGATIVE_INFINITY) {
                Arrays.fill(candidates, choices.firstPair[state], choices.firstPair[state + 1], false);
                candidates[current] = true;
            }
        }
        return candidates;
    }

    private static boolean isWorse(StoredSolution<?, ?> after, StoredSolution<?, ?> before) {
        return IntStream.range(0, after.answer.states())
                .anyMatch(state -> after.answer.upper[state] < before.answer.lower[state]);
    }

    private static <S, A> Improvement<S, A> unchanged(
            Session<S, A> session,
            StochasticPolicy policy,
            StoredSolution<S, A> before,
            boolean[] best,
            Status status) {
        StoredSolution<S, A> same =
                new StoredSolution<>(session, status, List.of(), policy, before.answer, before.answer.value);
        return new Improvement<>(before, same, best, 0);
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
        return changed;
    }

    /** The actions of a state that are best for the given policy's values, as far as their bounds can tell. */
    public List<A> ties(S state) {
        IndexedMdp<S, A> mdp = IndexedMdp.of(before.mdp());
        return Arrays.stream(mdp.choices().pairsOf(mdp.indexOf(state)))
                .filter(pair -> best[pair])
                .mapToObj(mdp::actionOfPair)
                .toList();
    }
}
