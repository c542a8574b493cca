package dev.howard.evaluate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Graph;
import dev.howard.sparse.Rows;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;

/** Makes a chain on groups of states. A group's row is the mean of some of its states' rows. */
final class ChainAggregation {
    private final Chain chain;
    private final int[] group;
    private final Graph sample;
    private final int groups;

    /** Each thread fills a stretch that has room for the worst case, so every other row is room left over. */
    private final int[] start;

    private final int[] row;
    private final double[] deficit;
    private final int[] column;
    private final double[] probability;

    private ChainAggregation(Chain chain, int[] group, Graph sample, int room) {
        this.chain = chain;
        this.group = group;
        this.sample = sample;
        groups = sample.nodes();
        start = new int[2 * groups + 1];
        row = new int[groups];
        deficit = new double[2 * groups];
        column = new int[room];
        probability = new double[room];
    }

    /**
     * @param group by state, its group, or {@code NONE} if a step to it is to be left out
     * @param sample from each group to the states that stand for it
     * @param values by group, the {@linkplain Chain#values hint}
     */
    static Chain merge(Chain chain, int[] group, Graph sample, double[] values, WorkerPool pool) {
        int groups = sample.nodes();
        int parts = pool.parts(2 * chain.work / chain.states * sample.start[groups]);
        int[] room = new int[parts + 1];
        pool.inParts(groups, parts, (part, from, to) -> room[part + 1] = room(chain, sample, from, to));
        for (int part = 0; part < parts; part++) {
            room[part + 1] = Math.addExact(room[part + 1], room[part]);
        }
        ChainAggregation merger = new ChainAggregation(chain, group, sample, room[parts]);
        double[] entries = new double[parts];
        pool.inParts(groups, parts, (part, from, to) -> entries[part] = merger.fill(from, to, room[part]));
        Rows rows = new Rows(2 * groups, merger.start, merger.column, merger.probability);
        return new Chain(chain, rows, merger.row, merger.deficit, values, groups + (long) Vectors.sum(entries));
    }

    private static int room(Chain chain, Graph sample, int from, int to) {
        int room = 0;
        for (int i = sample.start[from]; i < sample.start[to]; i++) {
            room += Math.min(sample.nodes(), chain.end(sample.target[i]) - chain.begin(sample.target[i]));
        }
        return room;
    }

    /** Returns the number of entries written. */
    private int fill(int from, int to, int first) {
        int[] slot = Vectors.filled(groups, NONE);
        int end = first;
        for (int next = from; next < to; next++) {
            end = fillRow(next, end, slot);
        }
        return end - first;
    }

    /** Returns the end of the row. {@code slot} tells, by column, where it was last written. */
    private int fillRow(int target, int begin, int[] slot) {
        double share = 1.0 / sample.degree(target);
        row[target] = 2 * target;
        start[2 * target] = start[2 * target + 1] = begin;
        for (int i = sample.start[target]; i != sample.start[target + 1]; i++) {
            add(2 * target, sample.target[i], share, slot);
        }
        int end = start[2 * target + 1];
        if (end - begin >= Rows.LONG_ROW) {
            sort(begin, end, slot);
        }
        return end;
    }

    private void add(int merged, int state, double share, int[] slot) {
        int end = start[merged + 1];
        double ends = chain.deficit(state);
        for (int k = chain.begin(state), last = chain.end(state); k < last; k++) {
            int next = group[chain.rows.column[k]];
            if (next == NONE) {
                ends += chain.rows.probability[k];
            } else {
                if (slot[next] < start[merged]) {
                    slot[next] = end;
                    column[end++] = next;
                }
                probability[slot[next]] += share * chain.rows.probability[k];
            }
        }
        start[merged + 1] = end;
        deficit[merged] += share * ends;
    }

    private void sort(int begin, int end, int[] slot) {
        double[] unsorted = Arrays.copyOfRange(probability, begin, end);
        Arrays.sort(column, begin, end);
        for (int k = begin; k < end; k++) {
            probability[k] = unsorted[slot[column[k]] - begin];
        }
    }
}
