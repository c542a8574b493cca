package dev.howard.solve;

import dev.howard.criteria.Task;
import dev.howard.criteria.Ties;
import dev.howard.method.Status;
import dev.howard.session.Session;
import dev.howard.session.StoredSolution;
import dev.howard.sparse.Choices;
import dev.howard.store.StochasticPolicy;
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

    Improvement(Session<S, A> session, StochasticPolicy policy) {
        Task task = session.task();
        boolean gainsMayDiffer = task.isAverage() && !task.with(policy.chain()).hasOneGain();
        boolean finest = gainsMayDiffer && task.choices().states <= MAX_STATES_FOR_GAIN_TOLERANCE;
        double fine = Math.min(finest ? GAIN_TOLERANCE : EVALUATION_TOLERANCE, session.settings().tolerance);
        before = session.evaluate(policy, fine);
        best = Ties.best(task, before.answer);
        after = step(session, fine, gainsMayDiffer);
        changed = (int) IntStream.range(0, task.choices().states)
                .filter(state -> !task.isOver(state) && policy.certainPair(state) != after.shares.certainPair(state))
                .count();
    }

    /** The new policy. Under the average criterion, this also narrows the best pairs to those that are best by the bias. */
    private StoredSolution<S, A> step(Session<S, A> session, double fine, boolean gainsMayDiffer) {
        Task task = session.task();
        Status done = before.status.isComplete() ? Status.IMPROVED : before.status;
        boolean[] keepGain = best.clone();
        if (task.isAverage()) {
            if (!done.isComplete()) {
                return unchanged(session, done);
            }
            if (gainsMayDiffer) {
                Ties.dropLeaks(best, task, before.answer);
            }
            try {
                Ties.narrow(best, task, before.biases());
            } catch (Stopped stopped) {
                return unchanged(session, stopped.status());
            }
        }
        StoredSolution<S, A> found = session.solveAmong(candidates(task.choices()), fine, done);
        if (isWorse(found)) {
            // Each change is better alone, and together they lose. The best of all these pairs, the old ones among
            // them, cannot.
            for (int state = 0; state < task.choices().states; state++) {
                for (int pair : task.choices().pairsOf(state)) {
                    keepGain[pair] |= before.shares.of(state, pair) > 0;
                }
            }
            found = session.solveAmong(keepGain, fine, done);
        }
        boolean cutShort = found.status == Status.TIME_LIMIT || found.status == Status.INTERRUPTED;
        return cutShort || isWorse(found) ? unchanged(session, cutShort ? found.status : done) : found;
    }

    /** The best pairs, but only its own where the policy has one of them. */
    private boolean[] candidates(Choices choices) {
        boolean[] candidates = best.clone();
        for (int state = 0; state < choices.states; state++) {
            int current = before.shares.certainPair(state);
            // Where the policy loses without limit all its actions may tie, and keeping one would lead nowhere.
            if (current != Choices.NONE && best[current] && before.answer.value[state] != Double.NEGATIVE_INFINITY) {
                Arrays.fill(candidates, choices.firstPair[state], choices.firstPair[state + 1], false);
                candidates[current] = true;
            }
        }
        return candidates;
    }

    private boolean isWorse(StoredSolution<S, A> found) {
        return IntStream.range(0, found.answer.states())
                .anyMatch(state -> found.answer.upper[state] < before.answer.lower[state]);
    }

    private StoredSolution<S, A> unchanged(Session<S, A> session, Status status) {
        return new StoredSolution<>(session, status, List.of(), before.shares, before.answer, before.answer.value);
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
        return Arrays.stream(before.task.choices().pairsOf(before.mdp.indexOf(state)))
                .filter(pair -> best[pair])
                .mapToObj(before.mdp::actionOfPair)
                .toList();
    }
}
