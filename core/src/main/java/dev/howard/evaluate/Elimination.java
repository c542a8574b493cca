package dev.howard.evaluate;

import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Factors a chain's matrix by sparse Gaussian elimination: component by component, each in an order of minimum degree.
 * A pivot is the sum of what leaves its state, as Grassmann, Taksar and Heyman take it. Nothing is subtracted, so no
 * pivoting is needed, and a rare exit keeps its digits.
 */
final class Elimination {
    /** Up to this many states, a good order costs more than it saves. */
    static final int MOST_STATES_UNORDERED = 24;

    private final int states;
    private final Chain chain;
    private final int[] order;
    private final int[] place = new int[states];

    /** Where each component begins in the order, and where the last ends. */
    private final int[] starts;

    /** By place, the multiples of earlier rows that were taken into its own. */
    private final Entries lower = new Entries(states);

    /** By place, what is left of its row: {@code x = constant + sum of share * x} at later places. */
    private final Entries upper = new Entries(states);

    private final double[] pivot = new double[states];
    private final double[] loss = new double[states];

    // The row being eliminated: its entries by place, and the places of those that are still to be taken in, as a heap.
    private final double[] row = new double[states];
    private final boolean[] inRow = new boolean[states];
    private final int[] earlier = new int[states + 1];
    private int earlierCount;

    /** Sparse rows that grow at the end. */
    private static final class Entries {
        final int[] start;
        int[] place = new int[16];
        double[] amount = new double[16];
        int size;

        Entries(int rows) {
            start = new int[rows + 1];
        }

        void add(int at, double number) {
            if (size == place.length) {
                place = Arrays.copyOf(place, (int) Math.min(RowsBuilder.MAX_ENTRIES, size + size / 2L));
                amount = Arrays.copyOf(amount, place.length);
            }
            place[size] = at;
            amount[size++] = number;
        }
    }

    private Elimination(Chain chain, int[] order, int[] starts) {
        states = chain.states;
        this.chain = chain;
        this.order = order;
        this.starts = starts;
        super(); // Allocates the arrays above, now that their length is known.
        for (int i = 0; i < states; i++) {
            place[order[i]] = i;
        }
    }

    /** Null if so many operations do not suffice. */
    static @Nullable Elimination of(Chain chain, long operations, BooleanSupplier stop) {
        int states = chain.states;
        if (states <= MOST_STATES_UNORDERED) {
            return inGivenOrder(chain, operations, stop);
        }
        StrongComponents components = StrongComponents.of(graph(chain, new int[states]));
        int[] byDegree =
                new MinimumDegree(graph(chain, components.of())).order(new EliminationBudget(operations, stop));
        if (byDegree == null) {
            return null;
        }
        Graph ranks = Graph.grouping(Vectors.gather(components.of(), byDegree), components.count());
        return new Elimination(chain, Vectors.gather(byDegree, ranks.target), ranks.start)
                .factor(new EliminationBudget(operations, stop));
    }

    /** The same in the order of the states' numbers, which suits a chain whose steps are short. */
    static @Nullable Elimination inGivenOrder(Chain chain, long operations, BooleanSupplier stop) {
        return new Elimination(chain, Vectors.identity(chain.states), new int[] {0, chain.states})
                .factor(new EliminationBudget(operations, stop));
    }

    /** Writes the solution of {@code x = b + discount * P x}. */
    void solve(double[] b, Unknowns x) {
        double[] constant = new double[states];
        for (int component = 0; component + 1 < starts.length; component++) {
            int from = starts[component];
            for (int i = from; i < starts[component + 1]; i++) {
                double known = b[order[i]];
                for (int k = lower.start[i]; k < lower.start[i + 1]; k++) {
                    int j = lower.place[k];
                    known += lower.amount[k] * (j < from ? x.get(order[j]) : constant[j]);
                }
                constant[i] = known / pivot[i];
            }
            for (int i = starts[component + 1] - 1; i >= from; i--) {
                x.set(order[i], constant[i], loss[i], upper.place, upper.amount, upper.start[i], upper.start[i + 1]);
            }
        }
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

    /** Afterwards the upper entries have states in place of places. */
    private @Nullable Elimination factor(EliminationBudget budget) {
        for (int component = 0; component + 1 < starts.length; component++) {
            for (int i = starts[component]; i < starts[component + 1]; i++) {
                long operations = eliminate(i, starts[component]);
                if (!budget.spend(upper.size - upper.start[i] + lower.size - lower.start[i], operations)) {
                    return null;
                }
            }
        }
        for (int k = 0; k < upper.size; k++) {
            upper.place[k] = order[upper.place[k]];
        }
        return this;
    }

    /** The places before {@code from} belong to components that are solved first. Returns the operations made. */
    private long eliminate(int i, int from) {
        int state = order[i];
        double lost = chain.loss(state);
        for (int k = chain.begin(state); k < chain.end(state); k++) {
            int j = place[chain.rows.column[k]];
            double chance = chain.discount * chain.rows.probability[k];
            if (j < from) {
                lower.add(j, chance);
                lost += chance;
            } else {
                add(i, j, chance);
            }
        }
        long operations = 0;
        while (earlierCount > 0) {
            int j = pop();
            double chance = take(j);
            lower.add(j, chance);
            lost += chance * loss[j];
            for (int k = upper.start[j], end = upper.start[j + 1]; k < end; k++) {
                add(i, upper.place[k], chance * upper.amount[k]);
            }
            operations += upper.start[j + 1] - upper.start[j] + 1;
        }
        take(i);
        pivot[i] = lost;
        for (int k = upper.start[i]; k < upper.size; k++) {
            pivot[i] += row[upper.place[k]];
        }
        for (int k = upper.start[i]; k < upper.size; k++) {
            upper.amount[k] = take(upper.place[k]) / pivot[i];
        }
        loss[i] = lost / pivot[i];
        lower.start[i + 1] = lower.size;
        upper.start[i + 1] = upper.size;
        return operations;
    }

    private void add(int i, int j, double chance) {
        row[j] += chance;
        if (!inRow[j]) {
            inRow[j] = true;
            if (j < i) {
                push(j);
            } else if (j > i) {
                upper.add(j, 0);
            }
        }
    }

    private double take(int j) {
        double chance = row[j];
        row[j] = 0;
        inRow[j] = false;
        return chance;
    }

    private void push(int j) {
        int hole = ++earlierCount;
        for (; hole > 1 && earlier[hole / 2] > j; hole /= 2) {
            earlier[hole] = earlier[hole / 2];
        }
        earlier[hole] = j;
    }

    private int pop() {
        int least = earlier[1];
        int last = earlier[earlierCount--];
        int hole = 1;
        for (int child = 2; child <= earlierCount; hole = child, child *= 2) {
            child += child < earlierCount && earlier[child + 1] < earlier[child] ? 1 : 0;
            if (earlier[child] >= last) {
                break;
            }
            earlier[hole] = earlier[child];
        }
        earlier[hole] = last;
        return least;
    }
}
