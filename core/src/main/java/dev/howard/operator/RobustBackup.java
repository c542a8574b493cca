package dev.howard.operator;

import dev.howard.sparse.Choices;
import dev.howard.store.Branches;

/**
 * The backup of one pair at nature's probabilities (Givan, Leach and Dean, 2000). Each branch gets the low end of its interval, and
 * what is left goes to those that nature likes best, in turn, up to their high ends. It is for one thread.
 */
final class RobustBackup {
    /** By branch of the last pair, what was picked. */
    double[] chance = new double[16];

    /** A bound on the error of the last result. */
    double error;

    private final Intervals intervals;
    private final Branches branches;
    private final double[] values;

    // By branch: what it is worth, and the size of the terms of that.
    private double[] worth = new double[16];
    private double[] size = new double[16];

    /** The branches that can take more, with nature's favourite on top. */
    private int[] heap = new int[16];

    private int open;

    RobustBackup(Intervals intervals, double[] values) {
        this.intervals = intervals;
        this.values = values;
        branches = intervals.branches();
    }

    /** {@code q - base}. It is summed over differences, so a base near the values keeps the error small. */
    double apply(int pair, double base) {
        int first = branches.first()[pair];
        int count = branches.count(pair);
        if (count > chance.length) {
            chance = new double[2 * count];
            worth = new double[chance.length];
            size = new double[chance.length];
            heap = new int[chance.length];
        }
        double discount = intervals.kind().discount();
        double lost = intervals.kind().leak() * base;
        double any = 0;
        for (int k = 0; k < count; k++) {
            double reward = intervals.reward(pair, first + k);
            double rise = discount * (values[intervals.next(pair, first + k)] - base);
            worth[k] = reward + rise - lost;
            size[k] = Math.abs(reward) + Math.abs(rise) + Math.abs(lost);
            any += size[k];
        }
        double rounding = 4 * (count + 4.0) * Choices.ROUNDOFF;
        int last = pick(first, count, rounding);
        double sum = 0;
        for (int k = 0; k < count; k++) {
            sum += chance[k] * worth[k];
            // Rounding may have put a branch on the wrong side of the last that took any.
            boolean close = Math.abs(worth[k] - worth[last]) <= rounding * (size[k] + size[last]);
            error += rounding * (close ? branches.detail()[first + k] : chance[k]) * size[k];
        }
        error = any == 0 ? 0 : error + Double.MIN_NORMAL;
        return sum;
    }

    /** Writes the chances, and what their own error may cost. Returns the last branch that was raised, or any. */
    private int pick(int first, int count, double rounding) {
        double[] low = branches.weight();
        double[] high = branches.detail();
        double lows = 0;
        open = 0;
        for (int k = 0; k < count; k++) {
            chance[k] = low[first + k];
            lows += chance[k];
            heap[open] = k;
            open += high[first + k] > chance[k] ? 1 : 0;
        }
        for (int place = open / 2 - 1; place >= 0; place--) {
            sink(place);
        }
        // What is left is known to within this, and so is the chance of each branch at which it may run out.
        double doubt = lows == 0 && open > 0 && high[first + heap[0]] == 1 ? 0 : rounding;
        double left = 1 - lows;
        int last = 0;
        error = 0;
        while (open > 0 && left > -doubt) {
            int k = heap[0];
            heap[0] = heap[--open];
            sink(0);
            double room = high[first + k] - chance[k];
            chance[k] = left >= room ? high[first + k] : left > 0 ? chance[k] + left : chance[k];
            last = left > 0 ? k : last;
            left -= room;
            error += left < doubt ? doubt * size[k] : 0;
        }
        return last;
    }

    private void sink(int from) {
        int branch = heap[from];
        int place = from;
        for (int child = 2 * place + 1; child < open; child = 2 * place + 1) {
            child += child + 1 < open && prefers(heap[child + 1], heap[child]) ? 1 : 0;
            if (!prefers(heap[child], branch)) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = branch;
    }

    private boolean prefers(int one, int other) {
        return intervals.direction() * (worth[one] - worth[other]) > 0;
    }
}
