package dev.howard.graph;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;

/**
 * Ranks that show in one pass where a process can stay for ever. Each pair either may lead to a lower rank, or is level: all
 * its next states have its own rank. Then only level pairs can be taken again and again, since the lowest rank of a
 * recurrent class has no way down. They are the order in which a backward search meets the maximal end components.
 */
public final class Ranks {
    /** The rank of a state that is not ranked. */
    public static final int UNRANKED = Integer.MAX_VALUE;

    private Ranks() {}

    /**
     * By state, its rank.
     *
     * @param usable the pairs to account for, all of ranked states
     * @param ranked the states to rank. Leading to another does not count as a way down
     */
    public static int[] of(Reachability paths, boolean[] usable, boolean[] ranked) {
        Choices choices = paths.choices;
        EndComponents components = EndComponents.of(paths, usable);
        // An end component is met as a whole, and so is any other state.
        int[] group = new int[choices.states];
        int groups = components.count();
        for (int state = 0; state < choices.states; state++) {
            int component = components.of()[state];
            group[state] = !ranked[state] ? NONE : component != NONE ? component : groups++;
        }
        boolean[] waiting = Flags.without(usable, components.inside());
        int[] waitsFor = new int[groups];
        for (int pair = 0; pair < waiting.length; pair++) {
            if (waiting[pair]) {
                waitsFor[group[paths.stateOf(pair)]]++;
            }
        }
        int[] queue = new int[groups];
        int tail = Flags.list(Flags.where(groups, number -> waitsFor[number] == 0), queue);
        Graph members = Graph.grouping(group, groups);
        int[] rank = Vectors.filled(choices.states, UNRANKED);
        for (int head = 0; head < tail; head++) {
            for (int state : members.targets(queue[head])) {
                rank[state] = head;
                for (int pair : paths.into.targets(state)) {
                    if (waiting[pair]) {
                        waiting[pair] = false;
                        if (--waitsFor[group[paths.stateOf(pair)]] == 0) {
                            queue[tail++] = group[paths.stateOf(pair)];
                        }
                    }
                }
            }
        }
        return rank;
    }
}
