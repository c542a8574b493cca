package dev.howard.io.base;

import dev.howard.model.ModelException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The order of the axes of a dense array of probabilities. The second S is the next state. */
public enum Axes {
    /** As pymdptoolbox has P. */
    ASS("(A, S, S)", 1, 0, 2),
    /** As QuantEcon has Q. */
    SAS("(S, A, S)", 0, 1, 2),
    /** As MATLAB's MDPtoolbox has P. */
    SSA("(S, S, A)", 0, 2, 1);

    /** A sum that misses 1 by this much is no rounded distribution. */
    private static final double MAX_SUM_ERROR = 0.02;

    private final String text;

    /** The axes of the state, the action and the next state. */
    public final int state;

    public final int action;
    public final int next;

    Axes(String text, int state, int action, int next) {
        this.text = text;
        this.state = state;
        this.action = action;
        this.next = next;
    }

    /**
     * Tells the order by the shape. Where there are as many actions as states, the sums tell, or else this order is taken.
     *
     * @param values gives those of the array, the last axis running fastest
     * @param notes is told whatever was not certain or not usual
     */
    public Axes decide(String name, List<Long> shape, Input.Reading<Double> values, Consumer<String> notes)
            throws IOException {
        List<Axes> fitting = Stream.of(values())
                .filter(axes -> shape.size() == 3
                        && !shape.contains(0L)
                        && shape.get(axes.state).equals(shape.get(axes.next)))
                .toList();
        if (fitting.isEmpty()) {
            throw new ModelException(name + " has the shape " + shape + ", but must be " + text);
        }
        if (fitting.size() == 1 || shape.get(0) == 1) {
            Axes found = fitting.contains(this) ? this : fitting.get(0);
            if (found != this) {
                notes.accept(name + " was read as " + found.text + ", as its shape " + shape + " shows");
            }
            return found;
        }
        boolean[] sumsToOne = distributions(shape.get(0).intValue(), values);
        Axes other = this == SSA ? ASS : SSA;
        Axes found = sumsToOne[other.next] && !sumsToOne[next] ? other : this;
        notes.accept(name + " has as many actions as states, and was read as " + found.text
                + (sumsToOne[other.next] && sumsToOne[next]
                        ? ", though its sums also fit " + other.text
                        : sumsToOne[found.next] ? ", which its sums fit" : ""));
        return found;
    }

    /** By axis of a cube, whether each line along it is a distribution or left empty. The first is never asked about. */
    private static boolean[] distributions(int size, Input.Reading<Double> values) throws IOException {
        boolean[] fits = {false, true, true};
        for (int i = 0; i < size; i++) {
            double[] middle = new double[size];
            for (int j = 0; j < size; j++) {
                double last = 0;
                for (int k = 0; k < size; k++) {
                    double value = values.read();
                    middle[k] += value;
                    last += value;
                }
                fits[2] &= isWholeOrEmpty(last);
            }
            fits[1] &= Arrays.stream(middle).allMatch(Axes::isWholeOrEmpty);
        }
        return fits;
    }

    private static boolean isWholeOrEmpty(double sum) {
        return sum == 0 || Double.isNaN(sum) || Math.abs(sum - 1) < MAX_SUM_ERROR;
    }
}
