package dev.howard.graph;

/** The strongly connected components of a graph, numbered so that no edge leads to a higher number. */
public final class Components {
    public final int count;

    /** By node, its component. */
    public final int[] of;

    private Components(int count, int[] of) {
        this.count = count;
        this.of = of;
    }

    /** Tarjan's algorithm, with one number for each node as in Pearce's form of it, and a stack of its own. */
    public static Components of(Graph graph) {
        int nodes = graph.nodes();
        // 0 before a node is visited; then the earliest visit that it leads back to; at last MAX_VALUE - component.
        int[] rank = new int[nodes];
        int[] path = new int[nodes];
        int[] nextEdge = new int[nodes];
        int[] open = new int[nodes];
        boolean[] leadsBack = new boolean[nodes];
        int openCount = 0;
        int visits = 0;
        int count = 0;
        for (int root = 0; root < nodes; root++) {
            if (rank[root] != 0) {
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
                    int next = graph.target[edge];
                    nextEdge[depth++] = edge;
                    path[depth] = next;
                    nextEdge[depth] = graph.start[next];
                    rank[next] = ++visits;
                    continue;
                }
                depth--;
                if (leadsBack[node]) {
                    open[openCount++] = node;
                    continue;
                }
                int closed = Integer.MAX_VALUE - count++;
                for (; openCount > 0 && rank[open[openCount - 1]] >= rank[node]; visits--) {
                    rank[open[--openCount]] = closed;
                }
                rank[node] = closed;
                visits--;
            }
        }
        for (int node = 0; node < nodes; node++) {
            rank[node] = Integer.MAX_VALUE - rank[node];
        }
        return new Components(count, rank);
    }

    /** From each component to its nodes, in ascending order. */
    public Graph members() {
        return Graph.ofFunction(of).reversed(count);
    }
}
