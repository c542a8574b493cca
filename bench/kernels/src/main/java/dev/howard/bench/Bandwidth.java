package dev.howard.bench;

import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** The rate at which this machine reads memory in order: the ceiling for any kernel. */
public class Bandwidth extends Streaming {
    private final long[] words = new long[1 << 26];

    @Override
    void prepare() {
        Arrays.setAll(words, index -> index);
    }

    @Benchmark
    public List<Long> read(Traffic traffic) {
        traffic.bytes += (long) Long.BYTES * words.length;
        return pool.map(words.length, words.length, this::sum);
    }

    /** Integers add in one cycle, so the memory sets the pace. */
    private long sum(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += words[i];
        }
        return sum;
    }
}
