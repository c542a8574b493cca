package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.OutwardRounding;
import dev.howard.certify.Tolerance;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Sums and probabilities in a process that never returns to a state, as when time is part of the state. A depth-first
 * search backs each state's bounds up after those of its successors, and infinities, 0 and 1 need no graph analysis.
 *
 * <p>Where there are cycles, it solves the states below them first, then leaves the {@link CyclicCore} to {@link TotalReward}, and last
 * solves the states above.
 *
 * <p>Each thread searches from its own share of the states. Two may back the same state up, but they find the same.
 */
final class AcyclicSolver {
    private final Task task;
    private final Run run;
    private final Choices choices;
    private final double rounding;
    private final int[] policy;

    /** By state, its lower and its upper bound side by side, so that one access to memory gets both. */
    private final double[] bounds;

    /** Set after a state's bounds, and read before them, with a fence between. */
    private final boolean[] done;

    /** The states that may reach a cycle. */
    private final boolean[] blocked;

    private AcyclicSolver(Task task, Run run) {
        this.run = run;
        this.task = task;
        choices = task.choices();
        rounding = OutwardRounding.rounding(choices);
        policy = new int[choices.states];
        bounds = new double[2 * choices.states];
        done = new boolean[choices.states];
        blocked = new boolean[choices.states];
    }

    /**
     * Null if the task is better solved whole: if much of it lies on cycles, or a sum might pass for infinite. A pair that stays put for
     * nothing is no cycle.
     */
    static @Nullable BoundedValues solve(Task task, Guess start, Tolerance tolerance, Run run) {
        boolean fits = task.choices().states <= Integer.MAX_VALUE / 4 && !task.mayOverflow();
        return fits ? new AcyclicSolver(task, run).solve(start, tolerance) : null;
    }

    private @Nullable BoundedValues solve(Guess start, Tolerance tolerance) {
        int states = choices.states;
        run.pool().inParts(states, run.pool().parts(states), (_, from, to) -> {
            Search search = new Search();
            for (int root = from; root < to; root++) {
                if (!done[root] && !blocked[root]) {
                    search.from(root);
                }
            }
        });
        if (Flags.first(blocked) >= 0) {
            return CyclicCore.suits(task) ? solveAroundCycles(start, tolerance) : null;
        }
        BoundedValues answer = BoundedValues.zero(policy);
        publish(answer, _ -> true);
        if (tolerance.excess(answer) > 1) {
            return null;
        }
        run.report(states - Flags.count(task.stops()), 1, 0, answer.bound());
        return answer;
    }

    private @Nullable BoundedValues solveAroundCycles(Guess start, Tolerance tolerance) {
        CyclicCore core = new CyclicCore(task, blocked, this::earnsNothingForSure);
        if (!core.isSmall()) {
            return null;
        }
        BoundedValues answer = BoundedValues.zero(policy);
        publish(answer, state -> done[state]);
        if (!core.solveInto(answer, start, tolerance.times(0.9), run)) {
            return null;
        }
        for (int state = 0; state < choices.states; state++) {
            if (core.contains(state)) {
                finish(state, policy[state], answer.lower[state], answer.upper[state]);
            }
        }
        for (int k = core.above.length - 1; k >= 0; k--) {
            backUp(core.above[k]);
        }
        publish(answer, state -> blocked[state] && !core.contains(state));
        return tolerance.excess(answer) <= 1 || run.mustStop() ? answer : null;
    }

    /** Copies the bounds of some states, with the value in their middle. */
    private void publish(BoundedValues answer, IntPredicate wanted) {
        run.pool().forEach(choices.states, choices.states, (from, to) -> {
            for (int state = from; state < to; state++) {
                if (wanted.test(state)) {
                    double lower = bounds[2 * state];
                    double upper = bounds[2 * state + 1];
                    answer.lower[state] = lower;
                    answer.upper[state] = upper;
                    answer.value[state] = Double.isFinite(upper - lower)
                            ? lower / 2 + upper / 2
                            : Math.min(upper, Math.max(lower, 0));
                }
            }
        });
    }

    private final class Search {
        private final boolean[] entered = new boolean[choices.states];

        /** Three numbers for each state on the path: the state, and the pair and entry that the search has got to. */
        private int[] path = new int[3 * 64];

        private int visits;

        /** Ends at the first sign of a cycle, which blocks its whole path. */
        void from(int root) {
            int[] column = choices.rows.column;
            for (int top = enter(root, -3); top >= 0; ) {
                int state = path[top];
                int child = NONE;
                int pair = path[top + 1];
                int k = path[top + 2];
                for (int last = choices.firstPair[state + 1]; pair < last; pair++, k = 0) {
                    int end = choices.end(pair);
                    k = Math.max(k, choices.begin(pair));
                    while (k < end && done[column[k]]) {
                        k++;
                    }
                    if (k < end && !(column[k] == state && idles(state, pair))) {
                        child = column[k];
                        break;
                    }
                }
                if (child == NONE) {
                    backUp(state);
                    top -= 3;
                } else if (entered[child] || blocked[child]) {
                    for (; top >= 0; top -= 3) {
                        blocked[path[top]] = true;
                    }
                } else {
                    path[top + 1] = pair;
                    path[top + 2] = k;
                    top = enter(child, top);
                }
            }
        }

        /** Returns the new top of the path. */
        private int enter(int state, int top) {
            if (task.stops()[state]) {
                finish(state, NONE, task.worthOfStaying(state), task.worthOfStaying(state));
                return top;
            }
            if (top + 6 > path.length) {
                path = Arrays.copyOf(path, (int) Math.min(2L * path.length, 3L * choices.states + 6));
            }
            if (++visits % Reachability.POLL_EVERY == 0) {
                run.abandonIfOverdue();
            }
            entered[state] = true;
            path[top + 3] = state;
            path[top + 4] = choices.firstPair[state];
            path[top + 5] = 0;
            return top + 3;
        }
    }

    private boolean idles(int state, int pair) {
        return choices.rows.column[choices.begin(pair)] == state && earnsNothingForSure(pair);
    }

    private boolean earnsNothingForSure(int pair) {
        return choices.end(pair) == choices.begin(pair) + 1 && choices.reward[pair] == 0;
    }

    /** Takes the pair with the best lower bound. */
    private void backUp(int state) {
        VarHandle.acquireFence();
        int[] column = choices.rows.column;
        double[] probability = choices.rows.probability;
        int bestPair = NONE;
        double bestLower = Double.NEGATIVE_INFINITY;
        double bestUpper = Double.NEGATIVE_INFINITY;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            int begin = choices.begin(pair);
            int end = choices.end(pair);
            double first = bounds[2 * column[begin]];
            boolean same = true;
            double lower = 0;
            double upper = 0;
            for (int k = begin; k < end; k++) {
                double low = bounds[2 * column[k]];
                double high = bounds[2 * column[k] + 1];
                same &= low == first;
                same &= high == first;
                lower += probability[k] * OutwardRounding.moved(low, -rounding);
                upper += probability[k] * OutwardRounding.moved(high, rounding);
            }
            double reward = choices.reward[pair];
            if (idles(state, pair)) {
                lower = upper = task.worthOfStaying(state);
            } else if (same && reward == 0) {
                // The mean of equal numbers is exact, so that a certainty stays one.
                lower = upper = first;
            } else if (!same || first != 0) {
                // Products may have underflowed.
                lower -= Double.MIN_NORMAL;
                upper += Double.MIN_NORMAL;
            }
            lower += OutwardRounding.moved(reward, -rounding) - choices.rewardError(pair);
            upper += OutwardRounding.moved(reward, rounding) + choices.rewardError(pair);
            bestUpper = upper > bestUpper ? upper : bestUpper;
            if (lower > bestLower) {
                bestLower = lower;
                bestPair = pair;
            }
        }
        finish(state, bestPair, bestLower, bestUpper);
    }

    private void finish(int state, int pair, double lower, double upper) {
        policy[state] = pair;
        bounds[2 * state] = lower;
        bounds[2 * state + 1] = upper;
        VarHandle.releaseFence();
        done[state] = true;
    }
}
