package dev.howard.evaluate;

import static dev.howard.sparse.Vectors.subtract;

import java.util.Arrays;

/**
 * Symmetric Gauss-Seidel, on both sides. The matrix is {@code (I - L)^-1 (I - L - U - C) (I - U)^-1}, which by Eisenstat's
 * trick costs one pass over the entries: {@code t + (I - L)^-1 (x - t - Ct)}, with {@code t = (I - U)^-1 x}.
 */
final class SymmetricGaussSeidel implements Preconditioned {
    private final Splitting system;
    private final double[] t;

    SymmetricGaussSeidel(Splitting system) {
        this.system = system;
        t = new double[system.states];
    }

    @Override
    public void enter(double[] b, double[] out) {
        system.inParts((part, from, to) -> {
            System.arraycopy(b, from, out, from, to - from);
            system.entries[part].lower(out, out);
        });
    }

    @Override
    public void apply(double[] x, double[] out) {
        leave(x, t);
        system.inParts((part, from, to) -> {
            subtract(t, x, out, from, to);
            system.entries[part].across(t, out);
            system.entries[part].lower(out, out);
            subtract(t, out, out, from, to);
        });
    }

    @Override
    public double[] restore(double[] residual, double[] spare) {
        system.inParts((part, from, to) -> {
            Arrays.fill(spare, from, to, 0);
            system.entries[part].lower(residual, spare);
            subtract(residual, spare, spare, from, to);
        });
        return spare;
    }

    @Override
    public void leave(double[] y, double[] x) {
        system.inParts((part, from, to) -> {
            System.arraycopy(y, from, x, from, to - from);
            system.entries[part].upper(x, x);
        });
    }

    @Override
    public int cost() {
        return 1;
    }
}
