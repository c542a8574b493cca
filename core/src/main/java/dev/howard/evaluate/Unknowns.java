package dev.howard.evaluate;

import dev.howard.sparse.WideVector;

/** Where an {@link Elimination} puts its solution. */
interface Unknowns {
    double get(int state);

    /** Sets a state to a constant plus shares of others. The shares and the loss sum to 1. */
    void set(int state, double constant, double loss, int[] others, double[] shares);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Doubles(double[] x) implements Unknowns {
        @Override
        public double get(int state) {
            return x[state];
        }

        @Override
        public void set(int state, double constant, double loss, int[] others, double[] shares) {
            x[state] = constant;
            for (int k = 0; k < others.length; k++) {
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
        public void set(int state, double constant, double loss, int[] others, double[] shares) {
            if (loss > 0.5) {
                double value = constant;
                for (int k = 0; k < others.length; k++) {
                    value += shares[k] * x.get(others[k]);
                }
                x.set(state, value);
                return;
            }
            int likeliest = 0;
            for (int k = 1; k < shares.length; k++) {
                likeliest = shares[k] > shares[likeliest] ? k : likeliest;
            }
            // A state that leads nowhere else has a loss of 1, unless it can never leave.
            int base = others.length == 0 ? state : others[likeliest];
            double offset = constant - loss * x.get(base);
            for (int k = 0; k < others.length; k++) {
                offset += shares[k] * x.difference(others[k], base);
            }
            x.set(state, base, offset);
        }
    }
}
