package dev.howard.model;

import dev.howard.store.IndexedList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;

/**
 * States that are numbered by a formula, so that none needs to be found or kept. For example:
 *
 * <pre>{@code
 * Space<Cars> lots = Space.grid(at -> new Cars(at[0], at[1]), axis(Cars::first, 0, 20), axis(Cars::second, 0, 20));
 * }</pre>
 *
 * @param <S> the type of states
 */
public final class Space<S> {
    /** The most states that a space may have. */
    public static final int MAX_STATES = 2_000_000_000;

    final List<S> states;

    /**
     * A variable of a state, and the range of its values.
     *
     * @param <S> the type of states
     * @param value reads it from a state
     * @param least its least value
     * @param most its greatest value
     */
    public record Axis<S>(ToIntFunction<? super S> value, int least, int most) {
        private long length() {
            return Math.max(0, most + 1L - least);
        }
    }

    @SuppressWarnings("unchecked")
    private Space(double size, IntFunction<S> state, ToIntFunction<? super S> number) {
        if (size < 1 || size > MAX_STATES) {
            throw new ModelException("a space has from 1 to " + MAX_STATES + " states, and this one would have "
                    + (size < 1 ? "none; check its ranges" : (long) size + "; use coarser or fewer variables"));
        }
        IntFunction<S> checked = index -> {
            S made = state.apply(index);
            if (number.applyAsInt(made) != index) {
                throw new ModelException("the space makes the state '" + made + "' from the number " + index
                        + ", but does not give that number back; make its functions the inverse of each other");
            }
            return made;
        };
        states = new IndexedList<>(() -> (int) size, checked, item -> number.applyAsInt((S) item));
    }

    /** The numbers from 0 up to, but without, a size. */
    public static Space<Integer> range(int size) {
        return new Space<>(size, Integer::valueOf, Integer::intValue);
    }

    /** So many states, with a function from the numbers to them, and its inverse, which gives -1 for any other state. */
    public static <S> Space<S> of(int size, IntFunction<S> state, ToIntFunction<? super S> number) {
        return new Space<>(size, state, number);
    }

    /** A variable with the values from {@code least} to {@code most}, both included. */
    public static <S> Axis<S> axis(ToIntFunction<? super S> value, int least, int most) {
        return new Axis<>(value, least, most);
    }

    /**
     * All combinations of some variables. The last changes fastest, so put first the one that a step changes least.
     *
     * @param state makes a state from a value for each axis
     */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <S> Space<S> grid(Function<int[], S> state, Axis<S>... axes) {
        Axis<S>[] all = axes.clone();
        double size = Arrays.stream(all).mapToDouble(Axis::length).reduce(1, (a, b) -> a * b);
        return new Space<>(size, number -> state.apply(values(all, number)), item -> number(all, item));
    }

    private static int[] values(Axis<?>[] axes, int number) {
        int[] values = new int[axes.length];
        int rest = number;
        for (int k = axes.length - 1; k >= 0; k--) {
            values[k] = axes[k].least + rest % (int) axes[k].length();
            rest /= (int) axes[k].length();
        }
        return values;
    }

    private static <S> int number(Axis<S>[] axes, S state) {
        int number = 0;
        for (Axis<S> axis : axes) {
            int value = axis.value.applyAsInt(state);
            if (value < axis.least || value > axis.most) {
                return -1;
            }
            number = number * (axis.most - axis.least + 1) + value - axis.least;
        }
        return number;
    }
}
