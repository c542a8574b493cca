package dev.howard.evaluate;

import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/**
 * Solves a chain directly, by sparse Gaussian elimination: component by component, each in an order of minimum degree.
 * A pivot is the sum of what leaves its state, as Grassmann, Taksar and Heyman take it. Nothing is subtracted, so no
 * pivoting is needed, and a rare exit keeps its digits.
 */
final class Elimination {
    /** Up to this many states, a good order costs more than it saves. */
    static final int MOST_STATES_UNORDERED = 24;

    private final int states;
    private final Chain chain;
    private final EliminationBudget budget;
    private final int[] order;
    private final int[] place = new int[states];

    // By place, what is left of each eliminated row: x = constant + sum of share * x at later places.
    private final int[][] later = new int[states][];
    private final double[][] share = new double[states][];
    private final double[] constant = new double[states];
    private final double[] loss = new double[states];

    // The row being eliminated.
    private final double[] row = new double[states];
    private final boolean[] inRow = new boolean[states];
    private final PriorityQueue<Integer> earlier = new PriorityQueue<>();
    private final int[] remaining = new int[states];
    private int remainingCount;

    private Elimination(Chain chain, int[] order, EliminationBudget budget) {
        states = chain.states;
        this.chain = chain;
        this.budget = budget;
        this.order = order;
        super(); // Allocates the arrays above, now that their length is known.
        for (int i = 0; i < states; i++) {
            place[order[i]] = i;
        }
    }

    /** Writes the solution to {@code x}. Returns false, with only a part written, if so many operations do not suffice. */
    static boolean solve(Chain chain, double[] b, Unknowns x, long operations, BooleanSupplier stop) {
        EliminationBudget budget = new EliminationBudget(operations, stop);
        int states = chain.states;
        if (states <= MOST_STATES_UNORDERED) {
            return new Elimination(chain, Vectors.identity(states), budget).solve(0, states, b, x);
        }
        StrongComponents components = StrongComponents.of(graph(chain, new int[states]));
        int[] byDegree =
                new MinimumDegree(graph(chain, components.of())).order(new EliminationBudget(operations, stop));
        if (byDegree == null) {
            return false;
        }
        Graph ranks = Graph.grouping(Vectors.gather(components.of(), byDegree), components.count());
        Elimination elimination = new Elimination(chain, Vectors.gather(byDegree, ranks.target), budget);
        for (int component = 0; component < components.count(); component++) {
            if (!elimination.solve(ranks.start[component], ranks.start[component + 1], b, x)) {
                return false;
            }
        }
        return true;
    }

    /** The transitions between different states of one group. */
    private static Graph graph(Chain chain, int[] group) {
        int[] start = new int[chain.states + 1];
        int entries = 0;
        for (int state = 0; state < chain.states; state++) {
            entries = Math.addExact(entries, chain.end(state) - chain.begin(state));
        }
        int[] target = new int[entries];
        int edges = 0;
        for (int state = 0; state < chain.states; state++) {
            for (int k = chain.begin(state); k < chain.end(state); k++) {
                int next = chain.rows.column[k];
                if (next != state && group[next] == group[state]) {
                    target[edges++] = next;
                }
            }
            start[state + 1] = edges;
        }
        return new Graph(start, target);
    }

    /** Solves a run of places, which lead only to each other and to places already solved. */
    private boolean solve(int from, int to, double[] b, Unknowns x) {
        for (int i = from; i < to; i++) {
            if (!eliminate(i, from, b, x)) {
                return false;
            }
        }
        for (int i = to - 1; i >= from; i--) {
            x.set(order[i], constant[i], loss[i], Vectors.gather(order, later[i]), share[i]);
        }
        return true;
    }

    private boolean eliminate(int i, int from, double[] b, Unknowns x) {
        int state = order[i];
        double known = b[state];
        double lost = chain.loss(state);
        remainingCount = 0;
        for (int k = chain.begin(state); k < chain.end(state); k++) {
            int next = chain.rows.column[k];
            double chance = chain.discount * chain.rows.probability[k];
            if (place[next] < from) {
                known += chance * x.get(next);
                lost += chance;
            } else {
                add(i, place[next], chance);
            }
        }
        long operations = 0;
        while (!earlier.isEmpty()) {
            int j = earlier.remove();
            double chance = take(j);
            known += chance * constant[j];
            lost += chance * loss[j];
            int[] places = later[j];
            double[] shares = share[j];
            for (int k = 0; k < places.length; k++) {
                add(i, places[k], chance * shares[k]);
            }
            operations += places.length + 1;
        }
        take(i);
        later[i] = Arrays.copyOf(remaining, remainingCount);
        share[i] = new double[remainingCount];
        double pivot = lost;
        for (int j : later[i]) {
            pivot += row[j];
        }
        for (int k = 0; k < remainingCount; k++) {
            share[i][k] = take(later[i][k]) / pivot;
        }
        constant[i] = known / pivot;
        loss[i] = lost / pivot;
        return budget.spend(remainingCount, operations);
    }

    private void add(int i, int j, double chance) {
        row[j] += chance;
        if (!inRow[j]) {
            inRow[j] = true;
            if (j < i) {
                earlier.add(j);
            } else if (j > i) {
                remaining[remainingCount++] = j;
            }
        }
    }

    private double take(int j) {
        double chance = row[j];
        row[j] = 0;
        inRow[j] = false;
        return chance;
    }
}
