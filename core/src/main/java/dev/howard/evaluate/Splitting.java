package dev.howard.evaluate;

import dev.howard.kernel.Ranking;
import dev.howard.kernel.Team;

/**
 * The system {@code (I - discount * P) x = b}, preconditioned on both sides by symmetric Gauss-Seidel.
 *
 * <p>States are placed by value, so that most of the flow runs one way, and cut into one part for each thread. With
 * each row divided by its diagonal the matrix is {@code I - L - U - C}: entries to earlier and to later places of the
 * same part, and across parts. The operator is {@code (I - L)^-1 (I - L - U - C) (I - U)^-1}, which by Eisenstat's trick
 * costs one pass over the entries: {@code t + (I - L)^-1 (x - t - Ct)}, with {@code t = (I - U)^-1 x}.
 *
 * <p>Entries are kept as coordinates. Rows are short and uneven, and loops over them would be mispredicted.
 */
final class Splitting {
    private static final int LOWER = 0;
    private static final int UPPER = 1;
    private static final int ACROSS = 2;

    final int states;
    final int parts;

    private final Team team;
    private final int[] cut;
    private final int[] place;
    private final double[] diagonal;
    private final double[] t;

    /** Where the entries of a kind and a place start, at {@code kind * states + place}. */
    private final int[] start;

    private int[] order = new int[0];
    private int[] row = new int[0];
    private int[] column = new int[0];
    private double[] entry = new double[0];

    Splitting(int states, int parts, Team team) {
        this.states = states;
        this.parts = parts;
        this.team = team;
        cut = new int[parts + 1];
        for (int part = 1; part <= parts; part++) {
            cut[part] = Team.cut(states, part, parts);
        }
        place = new int[states];
        diagonal = new double[states];
        t = new double[states];
        start = new int[Math.multiplyExact(3, states) + 1];
    }

    int from(int part) {
        return cut[part];
    }

    int to(int part) {
        return cut[part + 1];
    }

    int stateAt(int position) {
        return order[position];
    }

    /** Takes on a chain. It is read in the order of the model, which memory serves fastest. */
    void load(Chain chain) {
        order = Ranking.descending(chain.values);
        for (int position = 0; position < states; position++) {
            place[order[position]] = position;
        }
        team.forEach(states, chain.work, (from, to) -> count(chain, from, to));
        for (int i = 1; i < start.length; i++) {
            start[i] = Math.addExact(start[i], start[i - 1]);
        }
        int entries = start[start.length - 1];
        if (entry.length < entries) {
            row = new int[entries + Math.min(entries / 16, 1 << 16)];
            column = new int[row.length];
            entry = new double[row.length];
        }
        team.forEach(states, chain.work, (from, to) -> fill(chain, from, to));
    }

    /** Writes a part of the preconditioned right-hand side, by place. */
    void enter(int part, double[] b, double scale, double[] out) {
        for (int position = from(part); position < to(part); position++) {
            out[position] = b[order[position]] * scale / diagonal[position];
        }
        forward(LOWER, part, out, out);
    }

    /** Writes a part of the true residual, by place, from the preconditioned one. */
    void restore(int part, double[] residual, double[] out) {
        for (int position = from(part); position < to(part); position++) {
            out[position] = -residual[position];
        }
        forward(LOWER, part, residual, out);
        for (int position = from(part); position < to(part); position++) {
            out[position] *= -diagonal[position];
        }
    }

    /** Turns a part of the preconditioned solution {@code y} into the solution, by state. */
    void leave(int part, double[] y, double scale, double[] x) {
        backward(part, y);
        for (int position = from(part); position < to(part); position++) {
            x[order[position]] = y[position] / scale;
        }
    }

    /** The first half of applying the operator to {@code x}. All parts must finish it before any goes on. */
    void begin(int part, double[] x) {
        System.arraycopy(x, from(part), t, from(part), to(part) - from(part));
        backward(part, t);
    }

    /** The second half of applying the operator to {@code x}. */
    void finish(int part, double[] x, double[] out) {
        int from = from(part);
        int to = to(part);
        for (int i = from; i < to; i++) {
            out[i] = x[i] - t[i];
        }
        forward(ACROSS, part, t, out);
        forward(LOWER, part, out, out);
        for (int i = from; i < to; i++) {
            out[i] += t[i];
        }
    }

    private void forward(int kind, int part, double[] in, double[] out) {
        for (int k = start[kind * states + from(part)], end = start[kind * states + to(part)]; k < end; k++) {
            out[row[k]] += entry[k] * in[column[k]];
        }
    }

    private void backward(int part, double[] x) {
        for (int k = start[UPPER * states + to(part)] - 1, end = start[UPPER * states + from(part)]; k >= end; k--) {
            x[row[k]] += entry[k] * x[column[k]];
        }
    }

    private int partOf(int position) {
        return (int) (((position + 1L) * parts - 1) / states);
    }

    private void count(Chain chain, int from, int to) {
        int[] next = chain.rows.column;
        double[] probability = chain.rows.probability;
        for (int state = from; state < to; state++) {
            int i = place[state];
            int part = partOf(i);
            int first = from(part);
            int last = to(part) - 1;
            int lower = 0;
            int upper = 0;
            int across = 0;
            double leaving = 0;
            for (int k = chain.begin(state), end = chain.end(state); k < end; k++) {
                int j = place[next[k]];
                if (j != i) {
                    int outside = ((j - first) | (last - j)) >>> 31;
                    across += outside;
                    lower += ((j - i) >>> 31) & ~outside;
                    upper += ((i - j) >>> 31) & ~outside;
                    leaving += probability[k];
                }
            }
            start[LOWER * states + i + 1] = lower;
            start[UPPER * states + i + 1] = upper;
            start[ACROSS * states + i + 1] = across;
            diagonal[i] = chain.loss(state) + chain.discount * leaving;
        }
    }

    private void fill(Chain chain, int from, int to) {
        int[] next = chain.rows.column;
        double[] probability = chain.rows.probability;
        int[] cursor = new int[3];
        for (int state = from; state < to; state++) {
            int i = place[state];
            int part = partOf(i);
            int first = from(part);
            int last = to(part) - 1;
            double scale = chain.discount / diagonal[i];
            for (int kind = LOWER; kind <= ACROSS; kind++) {
                cursor[kind] = start[kind * states + i];
            }
            for (int k = chain.begin(state), end = chain.end(state); k < end; k++) {
                int j = place[next[k]];
                if (j != i) {
                    int outside = ((j - first) | (last - j)) >>> 31;
                    int slot = cursor[ACROSS * outside + (((i - j) >>> 31) & ~outside)]++;
                    row[slot] = i;
                    column[slot] = j;
                    entry[slot] = (1 - 2 * outside) * scale * probability[k];
                }
            }
        }
    }
}
