package dev.howard.iterate;

import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;

/** Groups strongly connected components, so that a component with cycles is in an earlier wave than all that lead to it. */
final class Waves {
    private Waves() {}

    /** From each wave to its components, in their order. Where threads have nothing to share, each cycle ends a wave. */
    static Graph of(Choices choices, StrongComponents components, WorkerPool pool) {
        Graph members = components.members();
        int[] start = new int[Math.min(members.nodes(), choices.states / 2) + 2];
        int waves = 0;
        long onCycles = 0;
        int largest = 0;
        for (int component = 0; component < members.nodes(); component++) {
            if (members.degree(component) > 1) {
                start[++waves] = component + 1;
                onCycles += members.degree(component);
                largest = Math.max(largest, members.degree(component));
            }
        }
        start[++waves] = members.nodes();
        long shared = onCycles - largest;
        return pool.parts(shared) > 1 && 8 * shared > choices.states
                ? widest(choices, components)
                : new Graph(Arrays.copyOf(start, waves + 1), Vectors.identity(members.nodes()));
    }

    private static Graph widest(Choices choices, StrongComponents components) {
        Graph members = components.members();
        int[] wave = new int[members.nodes()];
        // By state, the first wave that may use its value; 0 until its component has a wave.
        int[] ready = new int[choices.states];
        int last = 0;
        for (int component = 0; component < wave.length; component++) {
            for (int k = members.start[component]; k < members.start[component + 1]; k++) {
                wave[component] = Math.max(wave[component], latest(choices, members.target[k], ready));
            }
            for (int k = members.start[component]; k < members.start[component + 1]; k++) {
                ready[members.target[k]] = wave[component] + (members.degree(component) > 1 ? 1 : 0);
            }
            last = Math.max(last, wave[component]);
        }
        return Graph.grouping(wave, last + 1);
    }

    private static int latest(Choices choices, int state, int[] ready) {
        int latest = 0;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            for (int k = choices.begin(pair), end = choices.end(pair); k < end; k++) {
                latest = Math.max(latest, ready[choices.rows.column[k]]);
            }
        }
        return latest;
    }
}
