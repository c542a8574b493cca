package dev.howard.graph;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;

/**
 * The maximal end components: sets of states in which some pairs can keep the process for ever, and visit each (Baier and
 * Katoen, Principles of Model Checking, section 10.6.3).
 *
 * @param of by state, its component, or {@link Choices#NONE}
 * @param inside the pairs that stay within a component
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EndComponents(int count, int[] of, boolean[] inside) {

    /** For a process that is known to have none. */
    public static EndComponents none(Choices choices) {
        return new EndComponents(0, Vectors.filled(choices.states, NONE), new boolean[choices.pairs()]);
    }

    /** Those made of any pairs. */
    public static EndComponents of(Reachability paths) {
        return of(paths, Flags.all(paths.choices.pairs()));
    }

    /** Those made of usable pairs. */
    public static EndComponents of(Reachability paths, boolean[] usable) {
        return paths.choices.cache().get("end components", () -> find(paths, usable), usable);
    }

    /** Drops the pairs that leave their strongly connected component, until none does. */
    private static EndComponents find(Reachability paths, boolean[] usable) {
        Choices choices = paths.choices;
        if (Flags.first(usable) < 0) {
            return none(choices);
        }
        // Loops are set aside, so that a chain of states that each have one falls apart in one pass.
        boolean[] inside = Flags.without(usable, paths.loops);
        Traps traps = new Traps(paths, inside, new boolean[choices.states]);
        int[] component;
        do {
            traps.cutOff();
            paths.removePairsInto(Flags.not(paths.statesOf(inside)), inside);
            component = Flags.first(inside) < 0
                    ? Vectors.identity(choices.states)
                    : paths.findComponents(inside).of();
        } while (dropLeaving(paths, component, inside));
        return numbered(paths, usable, inside, component);
    }

    /** Takes the usable loops back in, and numbers the components that have a pair inside. */
    private static EndComponents numbered(Reachability paths, boolean[] usable, boolean[] inside, int[] component) {
        Choices choices = paths.choices;
        int[] number = Vectors.filled(choices.states, NONE);
        int[] of = Vectors.filled(choices.states, NONE);
        int count = 0;
        for (int pair = 0; pair < inside.length; pair++) {
            inside[pair] |= usable[pair] && paths.loops[pair];
            if (inside[pair]) {
                int state = paths.stateOf(pair);
                if (number[component[state]] == NONE) {
                    number[component[state]] = count++;
                }
                of[state] = number[component[state]];
            }
        }
        return new EndComponents(count, of, inside);
    }

    /** Whether a state is in a component. */
    public boolean contains(int state) {
        return of[state] != NONE;
    }

    /** The states that are in a component. */
    public boolean[] states() {
        return Flags.where(of.length, this::contains);
    }

    /** By component, the first of its eligible states that has the highest score, or {@link Choices#NONE}. */
    public int[] best(boolean[] eligible, double[] score) {
        int[] best = Vectors.filled(count, NONE);
        for (int state = 0; state < of.length; state++) {
            if (eligible[state] && (best[of[state]] == NONE || score[state] > score[best[of[state]]])) {
                best[of[state]] = state;
            }
        }
        return best;
    }

    /** From each component to its states, in ascending order. */
    public Graph members() {
        return Graph.grouping(count == 0 ? new int[0] : of, count);
    }

    private static boolean dropLeaving(Reachability paths, int[] component, boolean[] inside) {
        Choices choices = paths.choices;
        boolean dropped = false;
        for (int pair = 0; pair < inside.length; pair++) {
            for (int k = choices.begin(pair); inside[pair] && k < choices.end(pair); k++) {
                if (component[choices.rows.column[k]] != component[paths.stateOf(pair)]) {
                    inside[pair] = false;
                    dropped = true;
                }
            }
        }
        return dropped;
    }
}
