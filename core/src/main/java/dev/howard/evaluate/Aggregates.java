package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

/**
 * Groups of a few states that are likely to follow one another. What sweeps leave of an error is about equal within
 * such a group, so a smaller system, with one unknown for each group, can find it.
 */
final class Aggregates {
    private static final int MOST_MEMBERS = 8;

    /** A move counts as likely if it has this share of the chance of the state's likeliest. */
    private static final double LEAST_LIKELY_SHARE = 0.1;

    /** Sweeps alone serve a state that loses this share of what leaves it. */
    private static final double MOST_LOSS = 0.5;

    private static final int FREE = -2;

    final int count;

    /** By place, its group, or {@code NONE}. Groups keep to one part, and to the order of places. */
    final int[] of;

    private final Chain chain;
    private final Splitting system;

    /** By part, its first group. */
    final int[] first;

    Aggregates(Chain chain, Splitting system) {
        this.chain = chain;
        this.system = system;
        of = new int[chain.states];
        first = new int[system.parts + 1];
        system.inParts((part, from, to) -> first[part + 1] = gather(from, to));
        for (int part = 0; part < system.parts; part++) {
            first[part + 1] += first[part];
        }
        count = first[system.parts];
        system.inParts((part, from, to) -> {
            for (int i = from; i < to; i++) {
                of[i] = of[i] == NONE ? NONE : first[part + 1] - 1 - of[i];
            }
        });
    }

    /** Groups a part from its last place, where the flow starts, and returns the number of groups. */
    private int gather(int from, int to) {
        for (int i = from; i < to; i++) {
            of[i] = chain.loss(system.order[i]) >= MOST_LOSS * system.diagonal[i] ? NONE : FREE;
        }
        int[] members = new int[MOST_MEMBERS];
        int groups = 0;
        for (int seed = to - 1; seed >= from; seed--) {
            if (of[seed] == FREE && grow(seed, groups, members, from, to)) {
                groups++;
            }
        }
        return groups;
    }

    /** Starts a group along likely moves. A seed that finds none free joins its likeliest successor's group instead. */
    private boolean grow(int seed, int group, int[] members, int from, int to) {
        int[] column = chain.rows.column;
        double[] probability = chain.rows.probability;
        members[0] = seed;
        of[seed] = group;
        int size = 1;
        int host = NONE;
        double hostChance = 0;
        for (int next = 0; next < size && size < MOST_MEMBERS; next++) {
            int state = system.order[members[next]];
            int begin = chain.begin(state);
            int end = chain.end(state);
            double most = 0;
            for (int k = begin; k < end; k++) {
                most = column[k] != state && probability[k] > most ? probability[k] : most;
            }
            for (int k = begin; k < end && size < MOST_MEMBERS; k++) {
                int j = system.place[column[k]];
                if (probability[k] < LEAST_LIKELY_SHARE * most || j < from || j >= to) {
                    continue;
                }
                if (of[j] == FREE) {
                    of[j] = group;
                    members[size++] = j;
                } else if (j != seed && of[j] != NONE && probability[k] > hostChance) {
                    host = of[j];
                    hostChance = probability[k];
                }
            }
        }
        if (size == 1 && host != NONE) {
            of[seed] = host;
            return false;
        }
        return true;
    }
}
