package dev.howard.graph;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A directed graph: node {@code n} has edges to {@code target[start[n]]} up to {@code target[start[n + 1]]}. */
public final class Graph {
    public final int[] start;
    public final int[] target;

    public Graph(int[] start, int[] target) {
        this.start = start;
        this.target = target;
    }

    /** From each state to the states that its usable pairs may lead to. */
    public static Graph of(Choices choices, boolean[] usable) {
        int[] start = new int[choices.states + 1];
        int edges = 0;
        // Where a state has many transitions, most lead to the same few states, and are worth weeding out.
        boolean weeds = choices.transitions() > 8L * choices.states;
        int[] target = new int[weeds && choices.hasChoice ? 16 : transitions(choices, usable)];
        int[] lastSource = Vectors.filled(weeds ? choices.states : 0, Choices.NONE);
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (!usable[pair]) {
                    continue;
                }
                int begin = choices.begin(pair);
                int end = choices.end(pair);
                if (target.length - edges < end - begin) {
                    long room = Math.max(edges + edges / 2L, 2L * choices.states) + end - begin;
                    target = Arrays.copyOf(target, (int) Math.min(room, RowsBuilder.MAX_ENTRIES));
                }
                if (end - begin > Rows.LONG_ROW && choices.actions(state) == 1) {
                    System.arraycopy(choices.rows.column, begin, target, edges, end - begin);
                    edges += end - begin;
                    continue;
                }
                for (int k = begin; k < end; k++) {
                    int next = choices.rows.column[k];
                    target[edges++] = next;
                    if (weeds) {
                        edges -= lastSource[next] == state ? 1 : 0;
                        lastSource[next] = state;
                    }
                }
            }
            start[state + 1] = edges;
        }
        return new Graph(start, target);
    }

    private static int transitions(Choices choices, boolean[] usable) {
        long count = 0;
        for (int pair = 0; pair < usable.length; pair++) {
            count += usable[pair] ? choices.end(pair) - choices.begin(pair) : 0;
        }
        return (int) Math.min(count, RowsBuilder.MAX_ENTRIES);
    }

    /** From each of some groups to its members, in ascending order. A node of group {@link Choices#NONE} is in none. */
    public static Graph grouping(int[] group, int groups) {
        int[] start = new int[group.length + 1];
        int[] target = new int[group.length];
        for (int node = 0; node < group.length; node++) {
            target[start[node]] = group[node];
            start[node + 1] = start[node] + (group[node] == Choices.NONE ? 0 : 1);
        }
        return new Graph(start, target).reversed(groups);
    }

    /** From each level of a breadth-first search to its nodes. The search starts anew from each root that it has not met. */
    public Graph breadthFirst(int[] roots) {
        int[] queue = new int[nodes()];
        int[] first = new int[nodes() + 1];
        int levels = 0;
        boolean[] met = new boolean[nodes()];
        int tail = 0;
        for (int root : roots) {
            int head = tail;
            if (!met[root]) {
                met[root] = true;
                queue[tail++] = root;
            }
            for (; head < tail; head++) {
                if (head == first[levels]) {
                    first[++levels] = tail;
                }
                for (int edge = start[queue[head]]; edge < start[queue[head] + 1]; edge++) {
                    if (!met[target[edge]]) {
                        met[target[edge]] = true;
                        queue[tail++] = target[edge];
                    }
                }
            }
        }
        return new Graph(Arrays.copyOf(first, levels + 1), Arrays.copyOf(queue, tail));
    }

    /** The roots, and the nodes that they lead to. */
    public boolean[] reachableFrom(boolean[] roots) {
        boolean[] reached = new boolean[nodes()];
        for (int node : breadthFirst(IntStream.range(0, roots.length)
                        .filter(root -> roots[root])
                        .toArray())
                .target) {
            reached[node] = true;
        }
        return reached;
    }

    public int degree(int node) {
        return start[node + 1] - start[node];
    }

    /** The first target of a node that has one. */
    public int first(int node) {
        return target[start[node]];
    }

    public int[] targets(int node) {
        return Arrays.copyOfRange(target, start[node], start[node + 1]);
    }

    /** For a graph from groups to their members: by member, its place in its group. */
    public int[] ranks(int members) {
        int[] rank = new int[members];
        for (int group = 0; group < nodes(); group++) {
            for (int edge = start[group]; edge < start[group + 1]; edge++) {
                rank[target[edge]] = edge - start[group];
            }
        }
        return rank;
    }

    /** Whether, in a sample of nodes, more edges lead to higher numbers than to lower ones. */
    boolean mostlyAscends() {
        long balance = 0;
        for (long node = 0; node < nodes(); node += 1 + nodes() / 1000) {
            for (int edge = start[(int) node]; edge < start[(int) node + 1]; edge++) {
                balance += Long.signum(target[edge] - node);
            }
        }
        return balance > 0;
    }

    public int nodes() {
        return start.length - 1;
    }

    /** The graph in which each of {@code nodes} has edges from what it had edges to, in ascending order. */
    public Graph reversed(int nodes) {
        int edges = start[nodes()];
        int[] first = new int[nodes + 1];
        for (int edge = 0; edge < edges; edge++) {
            first[target[edge]]++;
        }
        for (int node = 1; node <= nodes; node++) {
            first[node] += first[node - 1];
        }
        int[] source = new int[edges];
        for (int node = nodes() - 1; node >= 0; node--) {
            for (int edge = start[node]; edge < start[node + 1]; edge++) {
                source[--first[target[edge]]] = node;
            }
        }
        return new Graph(first, source);
    }
}
