package dev.howard.certify;

import dev.howard.sparse.Choices;

/**
 * The lower or the upper one of two bounds.
 *
 * <p>A model in blocks gets its bounds by state one side at a time, from solves that each have only one bound for all states.
 * Take some values {@linkplain Shaping out of the problem}, and move each advantage by its error. Moved down, what a policy earns
 * is no more than those values lack of its true worth. Moved up, the optimum is no less than they lack. Both are tiny, so their
 * own bounds are.
 */
public enum Side {
    LOWER,
    UPPER;

    /** 1 for the upper side, and -1 for the lower. */
    public int sign() {
        return this == UPPER ? 1 : -1;
    }

    /** The choices of the problem {@linkplain Shaping#without without} some values, with each advantage moved to this side. */
    public Choices moved(Choices rest) {
        return rest.withRewards(pair -> rest.reward[pair] + sign() * rest.rewardError(pair));
    }

    /** An answer with a new bound on this side, from an answer for the {@linkplain #moved moved} rest of some values. */
    public BoundedValues narrowed(BoundedValues known, double[] values, BoundedValues rest) {
        // The lower bound is on the new policy, so the old one does not count.
        BoundedValues answer = known.copyWith(this == LOWER ? rest.policy : known.policy);
        for (int state = 0; state < values.length; state++) {
            if (rest.policy[state] == Choices.NONE) {
                continue;
            }
            if (this == LOWER) {
                answer.lower[state] = Math.nextDown(values[state] + rest.lower[state]);
            } else {
                answer.upper[state] = Math.min(answer.upper[state], Math.nextUp(values[state] + rest.upper[state]));
            }
            double middle = answer.lower[state] / 2 + answer.upper[state] / 2;
            double estimate =
                    Math.max(answer.lower[state], Math.min(answer.upper[state], values[state] + rest.value[state]));
            answer.value[state] = Double.isFinite(middle) ? middle : estimate;
        }

        return answer;
    }
}
