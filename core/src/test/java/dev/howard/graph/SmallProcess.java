package dev.howard.graph;

import dev.howard.sparse.Choices;
import dev.howard.sparse.RandomChoices;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A random process that is small enough to try every policy and every set of states. Sets of states are bit masks. */
final class SmallProcess {
    final Choices choices;
    final Reachability paths;
    final boolean[] usable;
    final int all;

    private SmallProcess(Random random) {
        choices = RandomChoices.of(random, random.nextInt(1, 7), 3, random.nextInt(1, 4));
        paths = new Reachability(choices);
        usable = Flags.where(choices.pairs(), pair -> random.nextInt(5) > 0);
        all = (1 << choices.states) - 1;
    }

    static void forMany(Consumer<SmallProcess> check) {
        Random random = new Random(1);
        for (int trial = 0; trial < 400; trial++) {
            check.accept(new SmallProcess(random));
        }
    }

    static boolean has(int set, int state) {
        return (set >> state & 1) == 1;
    }

    static int mask(boolean[] flags) {
        return IntStream.range(0, flags.length)
                .map(state -> flags[state] ? 1 << state : 0)
                .sum();
    }

    boolean[] flags(int set) {
        return Flags.where(choices.states, state -> has(set, state));
    }

    int owner(int pair) {
        return (int) Arrays.stream(choices.firstPair)
                        .filter(first -> first <= pair)
                        .count()
                - 1;
    }

    /** The states that a pair may lead to. */
    int next(int pair) {
        return IntStream.range(choices.begin(pair), choices.end(pair))
                .map(k -> 1 << choices.rows.column[k])
                .sum();
    }

    /** A set, and the states that may reach it by some pairs, among which {@link Choices#NONE} is ignored. */
    int reaching(int set, int[] pairs) {
        int reaching = set;
        for (int step = 0; step < choices.states; step++) {
            for (int pair : pairs) {
                if (pair != Choices.NONE && (next(pair) & reaching) != 0) {
                    reaching |= 1 << owner(pair);
                }
            }
        }
        return reaching;
    }

    /** In a finite chain a set is surely reached unless, before it, a state may be reached that cannot reach it. */
    int surelyReaching(int set, int[] policy) {
        int[] outside = Arrays.stream(policy)
                .filter(pair -> pair != Choices.NONE && !has(set, owner(pair)))
                .toArray();
        return all & ~reaching(all & ~reaching(set, outside), outside);
    }

    /** All policies that take a usable pair wherever there is one. */
    List<int[]> policies() {
        List<int[]> policies = List.of(Vectors.filled(choices.states, Choices.NONE));
        for (int state = 0; state < choices.states; state++) {
            List<int[]> longer = new ArrayList<>();
            for (int pair : Arrays.stream(choices.pairsOf(state))
                    .filter(each -> usable[each])
                    .toArray()) {
                for (int[] policy : policies) {
                    int[] chosen = policy.clone();
                    chosen[state] = pair;
                    longer.add(chosen);
                }
            }
            policies = longer.isEmpty() ? policies : longer;
        }
        return policies;
    }

    /** By state, its maximal end component, or the empty set. It is the union of all end components that have the state. */
    int[] maximalEndComponents() {
        int[] component = new int[choices.states];
        for (int set = 1; set <= all; set++) {
            if (isEndComponent(set)) {
                for (int state = 0; state < choices.states; state++) {
                    component[state] |= has(set, state) ? set : 0;
                }
            }
        }
        return component;
    }

    boolean staysIn(int set, int pair) {
        return usable[pair] && has(set, owner(pair)) && (next(pair) & ~set) == 0;
    }

    private boolean isEndComponent(int set) {
        int[] inside = IntStream.range(0, choices.pairs())
                .filter(pair -> staysIn(set, pair))
                .toArray();
        return inside.length > 0
                && IntStream.range(0, choices.states)
                        .allMatch(state -> !has(set, state) || reaching(1 << state, inside) == set);
    }
}
