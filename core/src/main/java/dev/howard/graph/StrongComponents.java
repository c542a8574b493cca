package dev.howard.graph;

import java.util.Arrays;

/**
 * The strongly connected components of a graph, numbered so that no edge leads to a higher number.
 *
 * @param of by node, its component
 * @param members from each component to its nodes, in the order in which the search left them: there only an edge that closes
 *     a cycle leads to a later node
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record StrongComponents(int[] of, Graph members) {
    public int count() {
        return members.nodes();
    }

    public static StrongComponents of(Graph graph) {
        return of(graph, () -> {});
    }

    /** Tarjan's algorithm, with one number for each node as in Pearce's form of it, and a stack of its own. */
    static StrongComponents of(Graph graph, Runnable poll) {
        int entered = 0;
        int nodes = graph.nodes();
        // 0 before a node is visited; then the earliest visit that it leads back to; at last MAX_VALUE - component.
        int[] rank = new int[nodes];
        int[] path = new int[nodes];
        int[] nextEdge = new int[nodes];
        int[] open = new int[nodes];
        boolean[] leadsBack = new boolean[nodes];
        int[] order = new int[nodes];
        int[] start = new int[nodes + 1];
        int openCount = 0;
        int visits = 0;
        int count = 0;
        // Starting where most edges lead keeps the search short, and its order near that of memory.
        boolean fromLast = graph.mostlyAscends();
        for (int next = 0; next < nodes; next++) {
            int root = fromLast ? nodes - 1 - next : next;
            if (rank[root] != 0) {
                continue;
            }
            if (graph.degree(root) == 0) {
                rank[root] = Integer.MAX_VALUE - count;
                order[start[count]] = root;
                start[count + 1] = start[count] + 1;
                count++;
                continue;
            }
            path[0] = root;
            nextEdge[0] = graph.start[root];
            rank[root] = ++visits;
            for (int depth = 0; depth >= 0; ) {
                int node = path[depth];
                int edge = nextEdge[depth];
                int end = graph.start[node + 1];
                for (; edge < end && rank[graph.target[edge]] != 0; edge++) {
                    if (rank[graph.target[edge]] < rank[node]) {
                        rank[node] = rank[graph.target[edge]];
                        leadsBack[node] = true;
                    }
                }
                if (edge < end) {
                    if (++entered % Reachability.POLL_EVERY == 0) {
                        poll.run();
                    }
                    int child = graph.target[edge];
                    nextEdge[depth++] = edge;
                    path[depth] = child;
                    nextEdge[depth] = graph.start[child];
                    rank[child] = ++visits;
                    continue;
                }
                depth--;
                if (leadsBack[node]) {
                    open[openCount++] = node;
                    continue;
                }
                int first = openCount;
                while (first > 0 && rank[open[first - 1]] >= rank[node]) {
                    first--;
                }
                open[openCount++] = node;
                int placed = start[count];
                for (int i = first; i < openCount; i++) {
                    rank[open[i]] = Integer.MAX_VALUE - count;
                    order[placed++] = open[i];
                }
                start[++count] = placed;
                visits -= openCount - first;
                openCount = first;
            }
        }
        for (int node = 0; node < nodes; node++) {
            rank[node] = Integer.MAX_VALUE - rank[node];
        }
        return new StrongComponents(rank, new Graph(Arrays.copyOf(start, count + 1), order));
    }

    /** For components that are known: by node its own, in ascending order and with no number left out. */
    public static StrongComponents numbered(int[] of) {
        return new StrongComponents(of, Graph.grouping(of, of[of.length - 1] + 1));
    }
}
