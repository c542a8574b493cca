package dev.howard.graph;

import dev.howard.sparse.Choices;
import org.jspecify.annotations.Nullable;

/**
 * Which states may, or must, lead to which. Sets of states, and of the pairs that may be
 * used, are arrays of flags.
 */
public final class Reachability {
    /** Long passes poll after so many states or pairs. */
    public static final int POLL_EVERY = 1 << 12;

    public final Choices choices;

    private final Runnable poll;

    /** The pairs that surely lead back to their own state. */
    final boolean[] loops;

    private final int[] stateOfPair;

    /** From each state to the pairs that may lead to it. */
    private final Graph into;

    public Reachability(Choices choices) {
        this(choices, () -> {});
    }

    /** @param poll is run again and again during all work, which it may end by throwing */
    public Reachability(Choices choices, Runnable poll) {
        this.poll = poll;
        this.choices = choices;
        stateOfPair = new int[choices.pairs()];
        loops = new boolean[choices.pairs()];
        int[] first = new int[choices.states + 1];
        int[] column = choices.rows.column;
        for (int state = 0; state < choices.states; state++) {
            poll(state);
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                stateOfPair[pair] = state;
                int begin = choices.begin(pair);
                int end = choices.end(pair);
                loops[pair] = end == begin + 1 && column[begin] == state;
                for (int k = begin; k < end; k++) {
                    first[column[k]]++;
                }
            }
        }
        for (int state = 1; state <= choices.states; state++) {
            first[state] = Math.addExact(first[state], first[state - 1]);
        }
        int[] source = new int[first[choices.states]];
        for (int pair = choices.pairs() - 1; pair >= 0; pair--) {
            poll(pair);
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                source[--first[column[k]]] = pair;
            }
        }
        into = new Graph(first, source);
    }

    /** Gives the caller a chance to end the work. */
    public void poll() {
        poll.run();
    }

    private void poll(int count) {
        if (count % POLL_EVERY == 0) {
            poll.run();
        }
    }

    /** The strongly connected components that some pairs make. */
    public StrongComponents components(boolean[] usable) {
        poll.run();
        return StrongComponents.of(Graph.of(choices, usable), poll);
    }

    public int stateOf(int pair) {
        return stateOfPair[pair];
    }

    /** The pairs that may lead to a state. */
    int[] pairsInto(int state) {
        return into.targets(state);
    }

    /** The pairs of the states outside a set. */
    public boolean[] pairsOutside(boolean[] set) {
        boolean[] pairs = new boolean[stateOfPair.length];
        for (int pair = 0; pair < pairs.length; pair++) {
            pairs[pair] = !set[stateOfPair[pair]];
        }
        return pairs;
    }

    /**
     * The set, and the states that may reach it by usable pairs. In the policy, if there is one, each of the latter gets
     * the pair that is likeliest to bring it nearer.
     */
    public boolean[] mayReach(boolean[] set, boolean[] usable, int @Nullable [] policy) {
        boolean[] reached = set.clone();
        int[] queue = new int[choices.states];
        for (int head = 0, tail = Flags.list(set, queue); head < tail; head++) {
            poll(head);
            for (int edge = into.start[queue[head]], end = into.start[queue[head] + 1]; edge < end; edge++) {
                int pair = into.target[edge];
                int state = stateOfPair[pair];
                if (!reached[state] && usable[pair]) {
                    if (policy != null) {
                        policy[state] = likeliest(state, pair, reached, usable);
                    }
                    reached[state] = true;
                    queue[tail++] = state;
                }
            }
        }
        return reached;
    }

    /**
     * The set, and the states that may reach it whichever usable pairs are taken. Each pair that may lead into the result
     * is made unusable, so the other states stay clear of it by those that are left.
     */
    public boolean[] cannotAvoid(boolean[] set, boolean[] usable) {
        boolean[] trapped = set.clone();
        int[] ways = new int[choices.states];
        for (int pair = 0; pair < usable.length; pair++) {
            ways[stateOfPair[pair]] += usable[pair] ? 1 : 0;
        }
        int[] queue = new int[choices.states];
        for (int head = 0, tail = Flags.list(set, queue); head < tail; head++) {
            poll(head);
            for (int edge = into.start[queue[head]], end = into.start[queue[head] + 1]; edge < end; edge++) {
                int pair = into.target[edge];
                if (usable[pair]) {
                    usable[pair] = false;
                    int state = stateOfPair[pair];
                    if (--ways[state] == 0 && !trapped[state]) {
                        trapped[state] = true;
                        queue[tail++] = state;
                    }
                }
            }
        }
        return trapped;
    }

    /**
     * The set, and the states that can reach it with probability 1, each with a pair for that in the policy, if there
     * is one. Each pair that may lead out of the result is made unusable, and so is each loop outside the set.
     */
    public boolean[] surelyReach(boolean[] set, boolean[] usable, int @Nullable [] policy) {
        return surelyReach(set, mayReach(set, usable, null), usable, policy);
    }

    /** The same, when the states that {@link #mayReach} the set are known. */
    public boolean[] surelyReach(boolean[] set, boolean[] mayReach, boolean[] usable, int @Nullable [] policy) {
        dropLoops(set, usable);
        boolean[] hopeful = mayReach;
        if (policy == null && Flags.count(hopeful) == hopeful.length) {
            return hopeful;
        }
        int lost;
        do {
            lost = Flags.count(cannotAvoid(Flags.not(hopeful), usable));
            hopeful = mayReach(set, usable, policy);
        } while (Flags.count(hopeful) < hopeful.length - lost);
        return hopeful;
    }

    /** A loop brings nothing nearer to a set. Without loops, a whole chain of lost states falls in one pass. */
    private void dropLoops(boolean[] set, boolean[] usable) {
        for (int pair = 0; pair < usable.length; pair++) {
            usable[pair] &= !loops[pair] || set[stateOfPair[pair]];
        }
    }

    /** Changes a policy, in the states from which it may not reach a terminal state, so that it does. */
    public void makeProper(int[] policy) {
        boolean[] taken = Flags.where(stateOfPair.length, pair -> policy[stateOfPair[pair]] == pair);
        boolean[] ends = surelyReach(Flags.where(choices.states, choices::isTerminal), taken, null);
        mayReach(ends, Flags.all(taken.length), policy);
    }

    /** Gives each state of a set its first usable pair, if it has one. */
    public void chooseAny(boolean[] set, boolean[] usable, int[] policy) {
        for (int pair = usable.length - 1; pair >= 0; pair--) {
            if (usable[pair] && set[stateOfPair[pair]]) {
                policy[stateOfPair[pair]] = pair;
            }
        }
    }

    private int likeliest(int state, int candidate, boolean[] reached, boolean[] usable) {
        int first = choices.firstPair[state];
        int end = choices.firstPair[state + 1];
        int best = candidate;
        double most = 0;
        for (int pair = first; pair < end && end - first > 1; pair++) {
            double chance = usable[pair] ? chanceOf(reached, pair) : 0;
            if (chance > most) {
                most = chance;
                best = pair;
            }
        }
        return best;
    }

    /** The probability that a pair leads into a set. */
    public double chanceOf(boolean[] set, int pair) {
        double chance = 0;
        for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
            chance += set[choices.rows.column[k]] ? choices.rows.probability[k] : 0;
        }
        return chance;
    }
}
