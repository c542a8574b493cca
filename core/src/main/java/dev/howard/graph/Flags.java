package dev.howard.graph;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Sets of states or of pairs, as arrays of flags, which hot loops read faster than bits. */
public final class Flags {
    private Flags() {}

    public static boolean[] where(int length, IntPredicate member) {
        boolean[] set = new boolean[length];
        for (int i = 0; i < length; i++) {
            set[i] = member.test(i);
        }
        return set;
    }

    public static boolean[] all(int length) {
        boolean[] set = new boolean[length];
        Arrays.fill(set, true);
        return set;
    }

    public static boolean[] not(boolean[] set) {
        boolean[] rest = new boolean[set.length];
        for (int i = 0; i < set.length; i++) {
            rest[i] = !set[i];
        }
        return rest;
    }

    public static boolean[] without(boolean[] set, boolean[] removed) {
        boolean[] rest = set.clone();
        for (int i = 0; i < set.length; i++) {
            rest[i] &= !removed[i];
        }
        return rest;
    }

    public static boolean[] both(boolean[] set, boolean[] other) {
        boolean[] common = set.clone();
        for (int i = 0; i < set.length; i++) {
            common[i] &= other[i];
        }
        return common;
    }

    public static int count(boolean[] set) {
        int count = 0;
        for (boolean member : set) {
            count += member ? 1 : 0;
        }
        return count;
    }

    /** The first member, or -1. */
    public static int first(boolean[] set) {
        for (int i = 0; i < set.length; i++) {
            if (set[i]) {
                return i;
            }
        }
        return -1;
    }

    /** Writes the members to the front of an array, and returns their number. */
    public static int list(boolean[] set, int[] members) {
        int count = 0;
        for (int i = 0; i < set.length; i++) {
            if (set[i]) {
                members[count++] = i;
            }
        }
        return count;
    }
}
