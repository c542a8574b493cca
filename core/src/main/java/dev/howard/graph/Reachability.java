package dev.howard.graph;

import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;

/**
 * Which states may, or must, lead to which (Baier and Katoen, Principles of Model Checking, section 10.6.1). Sets of states,
 * and of the pairs that may be used, are arrays of flags. Results are {@linkplain Choices#cache kept}, so callers must not
 * change them.
 */
public final class Reachability {
    /** Long passes poll after so many states or pairs. */
    public static final int POLL_EVERY = 1 << 12;

    public final Choices choices;
    private final Runnable poll;
    private final WorkerPool pool;
    private final int[] stateOfPair;

    /** The pairs that surely lead back to their own state. */
    final boolean[] loops;

    /** From each state to the pairs that may lead to it. */
    final Graph into;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Predecessors(int[] stateOfPair, boolean[] loops, Graph into) {}

    /** The first {@code count} of the order were reached, and the first {@code given} of those were the set. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Search(boolean[] reached, int[] order, int given, int count) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Sure(Search search, boolean[] pairs) {}

    /** On the threads of a run, which abandons the work when it is overdue. */
    public Reachability(Choices choices, Run run) {
        this(choices, run::abandonIfOverdue, run.pool());
    }

    public Reachability(Choices choices) {
        this(choices, () -> {});
    }

    /** @param poll is run again and again during all work, which it may end by throwing */
    public Reachability(Choices choices, Runnable poll) {
        this(choices, poll, WorkerPool.SERIAL);
    }

    private Reachability(Choices choices, Runnable poll, WorkerPool pool) {
        this.pool = pool;
        this.poll = poll;
        this.choices = choices;
        Predecessors predecessors = choices.cache().get("predecessors", () -> predecessors(choices, poll));
        stateOfPair = predecessors.stateOfPair;
        loops = predecessors.loops;
        into = predecessors.into;
    }

    private static Predecessors predecessors(Choices choices, Runnable poll) {
        int[] stateOfPair = new int[choices.pairs()];
        boolean[] loops = new boolean[choices.pairs()];
        int[] first = new int[choices.states + 1];
        int[] column = choices.rows.column;
        for (int state = 0; state < choices.states; state++) {
            poll(poll, state);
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
            poll(poll, pair);
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                source[--first[column[k]]] = pair;
            }
        }
        return new Predecessors(stateOfPair, loops, new Graph(first, source));
    }

    private static void poll(Runnable poll, int count) {
        if (count % POLL_EVERY == 0) {
            poll.run();
        }
    }

    /** The strongly connected components that some pairs make. */
    public StrongComponents components(boolean[] usable) {
        return choices.cache().get("components", () -> findComponents(usable), usable);
    }

    StrongComponents findComponents(boolean[] usable) {
        poll.run();
        return StrongComponents.of(Graph.of(choices, usable), poll);
    }

    public int stateOf(int pair) {
        return stateOfPair[pair];
    }

    /** The states that have a pair in a set. */
    public boolean[] statesOf(boolean[] pairs) {
        boolean[] states = new boolean[choices.states];
        for (int pair = 0; pair < pairs.length; pair++) {
            states[stateOfPair[pair]] |= pairs[pair];
        }
        return states;
    }

    /** The set, and the states that may reach it by usable pairs. */
    public boolean[] mayReach(boolean[] set, boolean[] usable) {
        return keptSearch(set, usable).reached;
    }

    /** The same, by a search that is not kept. Each state that it adds gets the pair that is likeliest to bring it nearer. */
    public boolean[] steerTowards(boolean[] set, boolean[] usable, int[] policy) {
        return steer(search(set, usable), usable, policy);
    }

    private Search keptSearch(boolean[] set, boolean[] usable) {
        return choices.cache().get("may reach", () -> search(set, usable), set, usable);
    }

    /** Goes backwards, breadth first. */
    private Search search(boolean[] set, boolean[] usable) {
        boolean[] reached = set.clone();
        int[] queue = new int[choices.states];
        int given = Flags.list(set, queue);
        int tail = given;
        for (int head = 0; head < tail && tail < queue.length; head++) {
            poll(poll, head);
            for (int edge = into.start[queue[head]], end = into.start[queue[head] + 1]; edge < end; edge++) {
                int pair = into.target[edge];
                int state = stateOfPair[pair];
                if (!reached[state] && usable[pair]) {
                    reached[state] = true;
                    queue[tail++] = state;
                }
            }
        }
        return new Search(reached, queue, given, tail);
    }

    private boolean[] steer(Search search, boolean[] usable, int[] policy) {
        int[] rank = Vectors.filled(choices.states, Integer.MAX_VALUE);
        for (int place = 0; place < search.count; place++) {
            rank[search.order[place]] = place;
        }
        pool.forEach(choices.states, search.count == search.given ? 0 : choices.transitions(), (from, to) -> {
            for (int state = from; state < to; state++) {
                if (search.reached[state] && rank[state] >= search.given) {
                    policy[state] = likeliest(state, rank, usable);
                }
            }
        });
        return search.reached;
    }

    /**
     * The set, and the states that may reach it whichever usable pairs are taken; with the usable pairs that stay clear of
     * all these.
     */
    public Region cannotAvoid(boolean[] set, boolean[] usable) {
        return choices.cache().get("cannot avoid", () -> findCannotAvoid(set, usable), set, usable);
    }

    private Region findCannotAvoid(boolean[] set, boolean[] usable) {
        boolean[] clear = usable.clone();
        return new Region(removePairsInto(set, clear), clear);
    }

    /** Removes from {@code usable} each pair that may lead to a state that {@link #cannotAvoid} a set, and returns those. */
    boolean[] removePairsInto(boolean[] set, boolean[] usable) {
        boolean[] trapped = set.clone();
        int[] ways = new int[choices.states];
        for (int pair = 0; pair < usable.length; pair++) {
            ways[stateOfPair[pair]] += usable[pair] ? 1 : 0;
        }
        int[] queue = new int[choices.states];
        for (int head = 0, tail = Flags.list(set, queue); head < tail; head++) {
            poll(poll, head);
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
     * The set, and the states that can reach it with probability 1; with the usable pairs that do not lead out of these, but
     * for loops outside the set.
     */
    public Region surelyReach(boolean[] set, boolean[] usable) {
        Sure sure = keptSure(set, usable);
        return new Region(sure.search.reached, sure.pairs);
    }

    /** The states that {@link #surelyReach} a set. Those outside it are steered towards it by the pairs that keep that sure. */
    public boolean[] steerSurely(boolean[] set, boolean[] usable, int[] policy) {
        Sure sure = keptSure(set, usable);
        return steer(sure.search, sure.pairs, policy);
    }

    private Sure keptSure(boolean[] set, boolean[] usable) {
        return choices.cache().get("surely reach", () -> findSure(set, usable), set, usable);
    }

    private Sure findSure(boolean[] set, boolean[] usable) {
        // A loop brings nothing nearer. Without loops, a whole chain of lost states falls in one pass.
        boolean[] pairs = Flags.without(usable, Flags.without(loops, choices.pairsOf(set)));
        Search hopeful = keptSearch(set, usable);
        Traps traps = new Traps(this, pairs, set);
        for (int lost = 0; hopeful.count < choices.states - lost; ) {
            lost = Flags.count(removePairsInto(Flags.not(hopeful.reached), pairs));
            traps.cutOff();
            hopeful = search(set, pairs);
        }
        return new Sure(hopeful, pairs);
    }

    /** Changes a policy, in the states from which it may not reach a terminal state, so that it does. */
    public void makeProper(int[] policy) {
        boolean[] taken = Flags.where(stateOfPair.length, pair -> policy[stateOfPair[pair]] == pair);
        boolean[] terminal = Flags.where(choices.states, choices::isTerminal);
        steerTowards(findSure(terminal, taken).search.reached, Flags.all(taken.length), policy);
    }

    /** Gives each state of a set its first usable pair, if it has one. */
    public void chooseAny(boolean[] set, boolean[] usable, int[] policy) {
        for (int pair = usable.length - 1; pair >= 0; pair--) {
            if (usable[pair] && set[stateOfPair[pair]]) {
                policy[stateOfPair[pair]] = pair;
            }
        }
    }

    /** The usable pair that is likeliest to lead to a state of lower rank. */
    private int likeliest(int state, int[] rank, boolean[] usable) {
        int first = choices.firstPair[state];
        int end = choices.firstPair[state + 1];
        int best = first;
        double most = 0;
        for (int pair = first; pair < end && end - first > 1; pair++) {
            double chance = 0;
            for (int k = choices.begin(pair), last = choices.end(pair); usable[pair] && k < last; k++) {
                chance += rank[choices.rows.column[k]] < rank[state] ? choices.rows.probability[k] : 0;
            }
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
