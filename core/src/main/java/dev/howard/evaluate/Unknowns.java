package dev.howard.evaluate;

import dev.howard.sparse.WideVector;

/** Where an {@link Elimination} puts its solution. */
interface Unknowns {
    double get(int state);

    /** Sets a state to a constant plus shares of others, which are those from one index up to another. The shares and the loss sum to 1. */
    void set(int state, double constant, double loss, int[] others, double[] shares, int from, int to);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Doubles(double[] x) implements Unknowns {
        @Override
        public double get(int state) {
            return x[state];
        }

        @Override
        public void set(int state, double constant, double loss, int[] others, double[] shares, int from, int to) {
            x[state] = constant;
            for (int k = from; k < to; k++) {
                x[state] += shares[k] * x[others[k]];
            }
        }
    }

    /** Sets each state as an offset from its likeliest successor, so that close values differ by the right amount. */
    record Wide(WideVector x) implements Unknowns {
        @Override
        public double get(int state) {
            return x.get(state);
        }

        @Override
        public void set(int state, double constant, double loss, int[] others, double[] shares, int from, int to) {
            if (loss > 0.5) {
                double value = constant;
                for (int k = from; k < to; k++) {
                    value += shares[k] * x.get(others[k]);
                }
                x.set(state, value);
                return;
            }
            int likeliest = from;
            for (int k = from; k < to; k++) {
                likeliest = shares[k] > shares[likeliest] ? k : likeliest;
            }
            // A state that leads nowhere else has a loss of 1, unless it can never leave.
            int base = from == to ? state : others[likeliest];
            double offset = constant - loss * x.get(base);
            for (int k = from; k < to; k++) {
                offset += k == likeliest ? 0 : shares[k] * x.difference(others[k], base);
            }
            x.set(state, base, offset);
        }
    }
}
