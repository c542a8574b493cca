package dev.howard.criteria;

import dev.howard.certify.Answer;
import dev.howard.certify.Outward;
import dev.howard.kernel.Choices;
import dev.howard.model.Objective.Criterion;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums and probabilities in a process that never returns to a state, as when time is part of the state. One depth-first
 * search backs each state's bounds up after those of its successors, and infinities, 0 and 1 need no graph analysis.
 */
final class Acyclic {
    private static final byte NEW = 0;
    private static final byte OPEN = 1;
    private static final byte DONE = 2;

    private final Task task;
    private final Choices choices;
    private final Answer answer;
    private final byte[] mark;

    /** By state, its lower and its upper bound side by side, so that one access to memory gets both. */
    private final double[] bounds;

    private final double rounding;

    // The path of the search, and where it stands in each state's pairs and entries.
    private int[] path = new int[3 * 64];

    private Acyclic(Task task) {
        this.task = task;
        choices = task.choices;
        answer = Answer.zero(choices.states);
        mark = new byte[choices.states];
        bounds = new double[2 * choices.states];
        rounding = Outward.rounding(choices);
    }

    /** Null if there is a cycle, other than a dead end that loops on itself for nothing. */
    static @Nullable Answer solve(Task task) {
        return task.choices.states > Integer.MAX_VALUE / 4 ? null : new Acyclic(task).solve();
    }

    private @Nullable Answer solve() {
        for (int root = 0; root < choices.states; root++) {
            if (mark[root] == NEW && !search(root)) {
                return null;
            }
        }
        for (int state = 0; state < choices.states; state++) {
            answer.lower[state] = bounds[2 * state];
            answer.upper[state] = bounds[2 * state + 1];
            answer.value[state] = bounds[2 * state] / 2 + bounds[2 * state + 1] / 2;
            if (task.objective.criterion() == Criterion.REACH && Math.abs(answer.value[state]) > 0.5) {
                answer.clamp(state, -1, 1);
            }
        }
        return answer;
    }

    private boolean search(int root) {
        int[] column = choices.rows.column;
        for (int top = enter(root, -3); top >= 0; ) {
            int state = path[top];
            int child = Choices.NONE;
            int pair = path[top + 1];
            int k = path[top + 2];
            for (int last = choices.firstPair[state + 1]; pair < last; pair++, k = 0) {
                int end = choices.end(pair);
                k = Math.max(k, choices.begin(pair));
                while (k < end && mark[column[k]] == DONE) {
                    k++;
                }
                if (k < end) {
                    child = column[k];
                    break;
                }
            }
            if (child == Choices.NONE) {
                backUp(state);
                top -= 3;
            } else if (mark[child] == OPEN) {
                return false;
            } else {
                path[top + 1] = pair;
                path[top + 2] = k;
                top = enter(child, top);
            }
        }
        return true;
    }

    /** Returns the new top of the path. */
    private int enter(int state, int top) {
        if (task.stops[state] || isDeadEnd(state)) {
            bounds[2 * state] = bounds[2 * state + 1] = task.worthOfStaying(state);
            mark[state] = DONE;
            return top;
        }
        if (top + 6 > path.length) {
            path = Arrays.copyOf(path, (int) Math.min(2L * path.length, 3L * choices.states + 6));
        }
        mark[state] = OPEN;
        path[top + 3] = state;
        path[top + 4] = choices.firstPair[state];
        path[top + 5] = 0;
        return top + 3;
    }

    private boolean isDeadEnd(int state) {
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            int begin = choices.begin(pair);
            if (choices.rows.column[begin] != state || choices.end(pair) > begin + 1 || choices.reward[pair] != 0) {
                return false;
            }
        }
        return true;
    }

    /** Takes the pair with the best lower bound. */
    private void backUp(int state) {
        int[] column = choices.rows.column;
        double[] probability = choices.rows.probability;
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
                lower += probability[k] * Outward.moved(low, -rounding);
                upper += probability[k] * Outward.moved(high, rounding);
            }
            // The mean of equal numbers is exact, so that a certainty stays one.
            double reward = choices.reward[pair];
            if (same && reward == 0) {
                lower = upper = first;
            }
            lower += Outward.moved(reward, -rounding) - choices.rewardError(pair);
            upper += Outward.moved(reward, rounding) + choices.rewardError(pair);
            bestUpper = upper > bestUpper ? upper : bestUpper;
            if (lower > bestLower) {
                bestLower = lower;
                answer.policy[state] = pair;
            }
        }
        bounds[2 * state] = bestLower;
        bounds[2 * state + 1] = bestUpper;
        mark[state] = DONE;
    }
}
