package dev.howard.iterate;

import dev.howard.graph.Flags;
import dev.howard.operator.StoredOperator;
import dev.howard.sparse.Choices;

/**
 * Hurries a border between two actions that moves by one state in each round, as that of a region of stopping does. After the next
 * evaluation, the advantage of a state that has changed would show in its successors, less what the same action costs them. So it is
 * handed on at once, and they change too, until it is used up. That is a guess, which the next improvement may take back.
 */
final class BorderPush {
    /** The rounds with few changes before it begins. */
    private static final int PATIENCE = 4;

    /** After so many pushes it stops, so that the iteration ends. */
    private static final int MOST_PUSHES = 60;

    private final StoredOperator operator;
    private final Choices choices;
    private final int[] policy;

    /** The policy that was last evaluated; empty unless it is pushing. */
    private int[] last = {};

    private int slowRounds;
    private int pushes;

    BorderPush(StoredOperator operator) {
        this.operator = operator;
        choices = operator.problem.choices();
        policy = operator.guess.policy();
    }

    /** Is called after an improvement. Returns whether it has changed the policy further. */
    boolean push(long changed) {
        boolean few = changed > 0 && changed < choices.states / 100;
        slowRounds += few ? 1 : 0;
        boolean wanted = slowRounds >= PATIENCE && pushes < MOST_PUSHES;
        boolean pushed = wanted && few && last.length > 0 && handOn();
        pushes += pushed ? 1 : 0;
        last = wanted ? policy.clone() : new int[0];
        return pushed;
    }

    private boolean handOn() {
        double[] values = operator.guess.values();
        double[] surplus = operator.change.clone();
        boolean[] met = Flags.where(policy.length, state -> policy[state] != last[state]);
        int[] queue = new int[policy.length];
        int seeds = Flags.list(met, queue);
        int tail = seeds;
        for (int head = 0; head < tail; head++) {
            int state = queue[head];
            int pair = policy[state];
            int action = pair - choices.firstPair[state];
            double open = 0;
            for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                open += isOpen(choices.rows.column[k], action, met) ? choices.rows.probability[k] : 0;
            }
            for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                int next = choices.rows.column[k];
                if (isOpen(next, action, met)) {
                    int same = choices.firstPair[next] + action;
                    surplus[next] = surplus[state] * choices.rows.probability[k] / open
                            + operator.problem.q(same, values)
                            - values[next];
                    if (surplus[next] > 0) {
                        met[next] = true;
                        policy[next] = same;
                        queue[tail++] = next;
                    }
                }
            }
        }
        return tail > seeds;
    }

    private boolean isOpen(int state, int action, boolean[] met) {
        return !met[state] && action < choices.actions(state) && policy[state] != choices.firstPair[state] + action;
    }
}
