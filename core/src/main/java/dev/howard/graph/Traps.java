package dev.howard.graph;

import dev.howard.sparse.Choices;

/**
 * Finds small sets of states that some pairs never leave, and takes away the pairs that enter them. Each may close the next, and
 * a pass over the whole graph would find only one link of such a chain. So it searches forwards from the states that have just lost a pair,
 * as Chatterjee and Henzinger do, and gives a search up once it has grown too large.
 */
final class Traps {
    /** Most graphs need no more passes than these. */
    private static final int PLAIN_PASSES = 2;

    private static final int FIRST_BUDGET = 64;

    private final Reachability paths;
    private final Choices choices;
    private final boolean[] pairs;
    private final boolean[] goal;

    /** The pairs as the last call left them; empty until it is time to search. */
    private boolean[] before = {};

    private int passes;

    // The states of a search, and by state the number of the last search that met it.
    private int[] members = {};
    private int[] metBy = {};
    private int searches;

    /** The transitions that a search may read. It grows with each pass. */
    private long budget = FIRST_BUDGET;

    /** It changes {@code pairs}. A set with a state of the goal is no trap. */
    Traps(Reachability paths, boolean[] pairs, boolean[] goal) {
        this.paths = paths;
        choices = paths.choices;
        this.pairs = pairs;
        this.goal = goal;
    }

    /** Is called after each pass that has taken pairs away. Failed searches cost at most about as much as a pass. */
    void cutOff() {
        if (++passes > PLAIN_PASSES) {
            members = new int[choices.states];
            metBy = new int[choices.states];
            searches = 0;
            follow(paths.statesOf(Flags.without(before, pairs)));
            budget = Math.min(2 * budget, choices.transitions());
        }
        before = passes >= PLAIN_PASSES ? pairs.clone() : before;
    }

    private void follow(boolean[] waiting) {
        int[] stack = new int[choices.states];
        boolean[] trapped = new boolean[choices.states];
        long failures = 1 + choices.transitions() / budget;
        for (int top = Flags.list(waiting, stack); top > 0 && failures > 0; ) {
            int root = stack[--top];
            waiting[root] = false;
            int size = trapped[root] ? 0 : closure(root);
            failures += size > 0 ? 1 : trapped[root] ? 0 : -1;
            for (int i = 0; i < size; i++) {
                trapped[members[i]] = true;
                for (int edge = paths.into.start[members[i]]; edge < paths.into.start[members[i] + 1]; edge++) {
                    int pair = paths.into.target[edge];
                    int state = paths.stateOf(pair);
                    if (pairs[pair] && metBy[state] != searches) {
                        pairs[pair] = false;
                        if (!waiting[state]) {
                            waiting[state] = true;
                            stack[top++] = state;
                        }
                    }
                }
            }
        }
    }

    /** Lists the states that one may lead to, and returns their count; or 0 if they are too many, or have one of the goal. */
    private int closure(int root) {
        metBy[root] = ++searches;
        members[0] = root;
        int size = 1;
        long read = 0;
        for (int i = 0; i < size; i++) {
            if (goal[members[i]] || read > budget) {
                return 0;
            }
            for (int pair = choices.firstPair[members[i]]; pair < choices.firstPair[members[i] + 1]; pair++) {
                for (int k = choices.begin(pair); pairs[pair] && k < choices.end(pair); k++, read++) {
                    int next = choices.rows.column[k];
                    if (metBy[next] != searches) {
                        metBy[next] = searches;
                        members[size++] = next;
                    }
                }
            }
        }
        return size;
    }
}
