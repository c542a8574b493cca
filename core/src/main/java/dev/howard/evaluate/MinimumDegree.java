package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An order of elimination that makes little fill: always the node with the fewest neighbours. It works on the quotient
 * graph, in which an eliminated node stands for the clique that it left, with the approximate degrees of Amestoy, Davis
 * and Duff. Hubs, which would make it quadratic, are left for last.
 */
final class MinimumDegree {
    /** Ordering costs this many times more for each neighbour than eliminating does. */
    private static final int COST_OF_A_NEIGHBOUR = 40;

    private static final int[] ABSORBED = new int[0];

    private final int nodes;
    private final int[] start = new int[nodes];
    private final int[] end = new int[nodes];

    /** By node, from start to end: its neighbours, and the complement of each clique that it is in. */
    private final int[] adjacent;

    private final int[][] clique = new int[nodes][];
    private final boolean[] gone = new boolean[nodes];
    private final int[] seenBy = Vectors.filled(nodes, NONE);
    private final int[] outside = new int[nodes];
    private final int[] scratch = new int[nodes];

    // The nodes of each degree form a doubly linked list.
    private final int[] degree = new int[nodes];
    private final int[] head = Vectors.filled(nodes + 1, NONE);
    private final int[] next = new int[nodes];
    private final int[] previous = new int[nodes];
    private int least;

    /** The graph must have no self-loops. */
    MinimumDegree(Graph graph) {
        nodes = graph.nodes();
        super(); // Allocates the arrays above, now that their length is known.
        Graph reverse = graph.reversed(nodes);
        adjacent = new int[Math.multiplyExact(2, reverse.target.length)];
        for (int node = 0; node < nodes; node++) {
            gone[node] = graph.degree(node) + reverse.degree(node) > 20 * Math.sqrt(nodes);
        }
        for (int node = 0; node < nodes; node++) {
            start[node] = end[node] = node == 0 ? 0 : end[node - 1];
            if (!gone[node]) {
                join(node, graph);
                join(node, reverse);
                insert(node, end[node] - start[node]);
            }
        }
        Arrays.fill(seenBy, NONE);
    }

    /** The order, or null if eliminating in that order would pass the budget. Call it once. */
    int @Nullable [] order(EliminationBudget budget) {
        int[] order = new int[nodes];
        int left = nodes;
        for (int node = 0; node < nodes; node++) {
            if (gone[node]) {
                order[--left] = node;
            }
        }
        for (int done = 0; done < left; done++) {
            while (head[least] == NONE) {
                least++;
            }
            int pivot = head[least];
            order[done] = pivot;
            long size = eliminate(pivot, left - done - 1);
            // The clique must be eliminated too, whatever else happens.
            if (!budget.spend(size, size * (size + COST_OF_A_NEIGHBOUR))
                    || !budget.covers(size * size / 2.0, Math.pow((double) size, 3) / 3)) {
                return null;
            }
        }
        return order;
    }

    private void join(int node, Graph graph) {
        for (int edge = graph.start[node]; edge < graph.start[node + 1]; edge++) {
            int other = graph.target[edge];
            if (!gone[other] && seenBy[other] != node) {
                seenBy[other] = node;
                adjacent[end[node]++] = other;
            }
        }
    }

    /** Returns the size of the clique that the pivot leaves. */
    private int eliminate(int pivot, int left) {
        remove(pivot);
        gone[pivot] = true;
        int size = 0;
        for (int k = start[pivot]; k < end[pivot]; k++) {
            if (adjacent[k] >= 0) {
                size = gather(adjacent[k], pivot, size);
            } else {
                for (int member : clique[~adjacent[k]]) {
                    size = gather(member, pivot, size);
                }
                clique[~adjacent[k]] = ABSORBED;
            }
        }
        clique[pivot] = Arrays.copyOf(scratch, size);
        for (int member : clique[pivot]) {
            for (int k = start[member]; k < end[member]; k++) {
                if (adjacent[k] < 0) {
                    int other = ~adjacent[k];
                    outside[other] = (seenBy[other] == pivot ? outside[other] : clique[other].length) - 1;
                    seenBy[other] = pivot;
                }
            }
        }
        for (int member : clique[pivot]) {
            remove(member);
            insert(member, (int) Math.min(left - 1, size - 1 + prune(member, pivot)));
        }
        return size;
    }

    private int gather(int node, int pivot, int size) {
        if (gone[node] || seenBy[node] == pivot) {
            return size;
        }
        seenBy[node] = pivot;
        scratch[size] = node;
        return size + 1;
    }

    /** Replaces what the pivot's clique covers by that clique. Returns a bound on the neighbours outside it. */
    private long prune(int member, int pivot) {
        long beyond = 0;
        int kept = start[member];
        for (int k = start[member]; k < end[member]; k++) {
            int item = adjacent[k];
            int adds = item < 0 ? outside[~item] : gone[item] || seenBy[item] == pivot ? 0 : 1;
            if (adds > 0) {
                beyond += adds;
                adjacent[kept++] = item;
            }
        }
        adjacent[kept++] = ~pivot;
        end[member] = kept;
        return beyond;
    }

    private void insert(int node, int neighbours) {
        degree[node] = neighbours;
        previous[node] = NONE;
        next[node] = head[neighbours];
        if (next[node] != NONE) {
            previous[next[node]] = node;
        }
        head[neighbours] = node;
        least = Math.min(least, neighbours);
    }

    private void remove(int node) {
        if (previous[node] == NONE) {
            head[degree[node]] = next[node];
        } else {
            next[previous[node]] = next[node];
        }
        if (next[node] != NONE) {
            previous[next[node]] = previous[node];
        }
    }
}
