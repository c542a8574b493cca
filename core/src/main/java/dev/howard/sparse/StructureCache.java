package dev.howard.sparse;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * Keeps graph analysis and reductions for the processes that differ only in their rewards. A result is found again by its
 * name and all of its inputs, which are sets of states or of pairs. So what depends on the rewards, such as which of them are
 * 0, must be one of the inputs. The collector may drop results when memory is short, and nobody writes to them.
 */
public final class StructureCache {
    /** More than one solve needs. */
    private static final int MOST_RESULTS = 24;

    private final Deque<SoftReference<Result>> results = new ConcurrentLinkedDeque<>();

    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Result(String name, boolean[][] inputs, Object value) {}

    /** The kept result, or else that of the analysis. Any number of threads may call it. */
    @SuppressWarnings("unchecked") // A name stands for one analysis.
    public <T> T get(String name, Supplier<T> analysis, boolean[]... inputs) {
        for (SoftReference<Result> kept : results) {
            Result result = kept.get();
            if (result != null && result.name.equals(name) && Arrays.deepEquals(result.inputs, inputs)) {
                return (T) result.value;
            }
        }
        T value = analysis.get();
        boolean[][] copies = new boolean[inputs.length][];
        Arrays.setAll(copies, k -> inputs[k].clone());
        results.addFirst(new SoftReference<>(new Result(name, copies, value)));
        if (results.size() > MOST_RESULTS) {
            results.pollLast();
        }
        return value;
    }
}
