package dev.howard.io.cassandra;

import dev.howard.store.TransitionSink;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A function of up to four indices, given by entries with wildcards. A later entry replaces what it covers. */
final class WildcardFunction {
    static final int ANY = -1;

    /** A value, and the decimal places that it was written with. */
    record Entry(int order, double value, int places) {}

    private static final Entry ZERO = new Entry(0, 0, 0);

    private record Key(long head, long tail) {
        Key(int action, int state, int third, int fourth) {
            this(pack(action, state), pack(third, fourth));
        }
    }

    private final Map<Key, Entry> entries = new HashMap<>();

    /** By action and state, wildcards included, the third indices that were given a value other than 0. */
    private final Map<Long, Set<Integer>> filled = new HashMap<>();

    /** Which patterns of wildcards occur, a bit for each index. */
    private final BitSet patterns = new BitSet();

    private int count;

    void set(int action, int state, int third, int fourth, double value) {
        set(action, state, third, fourth, value, value == 0 ? 0 : TransitionSink.EXACT);
    }

    void set(int action, int state, int third, int fourth, double value, int places) {
        entries.put(new Key(action, state, third, fourth), new Entry(++count, value, places));
        patterns.set(
                (action == ANY ? 1 : 0) | (state == ANY ? 2 : 0) | (third == ANY ? 4 : 0) | (fourth == ANY ? 8 : 0));
        if (value != 0) {
            filled.computeIfAbsent(pack(action, state), key -> new HashSet<>()).add(third);
        }
    }

    double get(int action, int state, int third, int fourth) {
        return entry(action, state, third, fourth).value;
    }

    Entry entry(int action, int state, int third, int fourth) {
        Entry latest = ZERO;
        for (int any = patterns.nextSetBit(0); any >= 0; any = patterns.nextSetBit(any + 1)) {
            Entry entry = entries.get(new Key(
                    (any & 1) != 0 ? ANY : action,
                    (any & 2) != 0 ? ANY : state,
                    (any & 4) != 0 ? ANY : third,
                    (any & 8) != 0 ? ANY : fourth));
            latest = entry != null && entry.order > latest.order ? entry : latest;
        }
        return latest;
    }

    boolean usesFourth() {
        return patterns.stream().anyMatch(any -> (any & 8) == 0);
    }

    /** The third indices, of so many, at which the function may be other than 0. */
    int[] support(int action, int state, int size) {
        int[] some = Stream.of(pack(action, state), pack(ANY, state), pack(action, ANY), pack(ANY, ANY))
                .flatMap(key -> filled.getOrDefault(key, Set.of()).stream())
                .mapToInt(index -> index)
                .sorted()
                .distinct()
                .toArray();
        return some.length > 0 && some[0] == ANY ? IntStream.range(0, size).toArray() : some;
    }

    /** Multiplying by an odd number keeps keys distinct, and spreads their hashes. */
    private static long pack(int high, int low) {
        return ((long) high << 32 | Integer.toUnsignedLong(low)) * 0x9E3779B97F4A7C15L;
    }
}
