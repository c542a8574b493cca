package dev.howard.io.matlab;

import dev.howard.io.base.Axes;
import dev.howard.model.ModelException;
import dev.howard.store.TransitionSink;
import java.util.List;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sparse;

/** A number for each state, action and next state: one array of three axes, or a cell with a matrix for each action. */
final class Slices {
    final int states;
    final int actions;

    /** One for each action, or else one for all. */
    private final List<Matrix> matrices;

    /** How far apart neighbours lie in the one for all. */
    private final int[] strides;

    private final Axes axes;

    /** Takes the entries of a matrix. */
    @FunctionalInterface
    interface EntryConsumer {
        void add(int state, int next, double value);
    }

    /** Reads an array whose axes, if it has three, are in this order. */
    Slices(String name, Array array, Axes axes) {
        this.axes = axes;
        List<Long> shape = shape(array);
        if (array instanceof Cell cell) {
            actions = cell.getNumElements();
            matrices = IntStream.range(0, actions)
                    .mapToObj(k -> real(name + "{" + (k + 1) + "}", cell.get(k)))
                    .toList();
            states = actions == 0 ? 0 : matrices.get(0).getNumRows();
            if (actions == 0
                    || !matrices.stream()
                            .allMatch(matrix -> shape(matrix).equals(List.of((long) states, (long) states, 1L)))) {
                throw new ModelException("the cell " + name + " must hold a matrix of S by S for each action");
            }
        } else {
            matrices = List.of(real(name, array));
            states = shape.get(axes.state).intValue();
            actions = shape.get(axes.action).intValue();
        }
        strides = new int[] {
            1, shape.get(0).intValue(), shape.get(0).intValue() * shape.get(1).intValue()
        };
    }

    /** With at least three axes, since MATLAB drops a last one of length 1. */
    static List<Long> shape(Array array) {
        int[] lengths = array.getDimensions();
        return IntStream.range(0, Math.max(3, lengths.length))
                .mapToObj(k -> k < lengths.length ? lengths[k] : 1L)
                .toList();
    }

    static Matrix real(String name, Array array) {
        if (array instanceof Matrix matrix && !matrix.isComplex()) {
            return matrix;
        }
        throw new ModelException(name + " must hold real numbers");
    }

    double get(int state, int action, int next) {
        return matrix(action).getNumDimensions() == 2 && axes == Axes.SSA
                ? matrix(action).getDouble(state, next)
                : matrix(action)
                        .getDouble(state * strides[axes.state]
                                + action * strides[axes.action]
                                + next * strides[axes.next]);
    }

    /** Gives the entries of an action that are not 0. */
    void forEach(int action, EntryConsumer entries) {
        if (matrix(action) instanceof Sparse sparse) {
            sparse.forEach((state, next, value, imaginary) -> entries.add(state, next, value));
            return;
        }
        for (int next = 0; next < states; next++) {
            for (int state = 0; state < states; state++) {
                double value = get(state, action, next);
                if (value != 0) {
                    entries.add(state, next, value);
                }
            }
        }
    }

    /** The type of an action's numbers, as {@link TransitionSink#add} takes it. */
    int type(int action) {
        return matrix(action).getType() == MatlabType.Single ? TransitionSink.SINGLE : TransitionSink.EXACT;
    }

    private Matrix matrix(int action) {
        return matrices.get(matrices.size() == actions ? action : 0);
    }
}
