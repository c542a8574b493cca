package dev.howard.store;

import dev.howard.model.ModelException;
import dev.howard.sparse.HashIndex;
import dev.howard.sparse.RowParts;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds a model on all cores. Each thread gives a stretch of the pairs to a builder of its own, which writes to its stretch of
 * the model's arrays. A part knows nothing of the others, so it gives up at any fault or doubtful sum, and all is then read
 * again in order. The numbers are the same either way.
 */
public final class ParallelBuild {
    /** Below this much work, threads and a sample cost more than they save. */
    private static final long LEAST_WORK = 1 << 17;

    /** The sample has so many runs of pairs, and one pair in so many. */
    private static final int SAMPLE_RUNS = 64;

    private static final int SAMPLE_SPACING = 48;

    /** A sample misses most repeats that lie far apart, so a small share of repeats in it is enough to look for them. */
    private static final double LEAST_REPEATED_SHARE = 0.05;

    private final IndexedBuilder<?, ?> whole;
    private final PairFeed feed;
    private final WorkerPool pool;

    private ParallelBuild(IndexedBuilder<?, ?> whole, PairFeed feed, WorkerPool pool) {
        this.whole = whole;
        this.feed = feed;
        this.pool = pool;
    }

    /** Gives all pairs to a builder that has none yet. */
    public static void feed(PairFeed feed, IndexedBuilder<?, ?> builder) {
        feed(feed, builder, feed.work() < LEAST_WORK ? 0 : WorkerPool.CORES);
    }

    /** The same in so many parts, or with 0 in order. */
    static void feed(PairFeed feed, IndexedBuilder<?, ?> builder, int parts) {
        if (parts > 0) {
            try (WorkerPool pool = new WorkerPool(parts)) {
                new ParallelBuild(builder, feed, pool).build();
                return;
            } catch (ModelException _) {
                // Reading in order tells all faults, with the first one first, and applies the rule on sums.
            }
        }
        builder.expect(feed.pairs(), Math.max(0, feed.outcomesBefore(feed.pairs())));
        feed.feed(0, feed.pairs(), builder);
    }

    private void build() {
        int parts = pool.threads;
        int[] firstPair = Vectors.tabulateInts(parts + 1, part -> WorkerPool.cut(feed.pairs(), part, parts));
        long[] firstOutcome =
                Arrays.stream(firstPair).mapToLong(feed::outcomesBefore).toArray();
        boolean share = feed.mayRepeat() && repeatedShare() >= LEAST_REPEATED_SHARE;
        RowParts rows = share || !fitOneArray(firstOutcome)
                ? RowParts.growing(parts, share, pool)
                : RowParts.sideBySide(
                        firstPair, Vectors.tabulateInts(parts + 1, part -> (int) firstOutcome[part]), pool);
        PairsBuilder pairs = PairsBuilder.sized(feed.pairs(), pool);
        IndexedBuilder<?, ?>[] builders = new IndexedBuilder<?, ?>[parts];
        pool.run(parts, part -> {
            IndexedBuilder<?, ?> builder = whole.part(pairs.from(firstPair[part]), rows.part(part));
            builder.expect(firstPair[part + 1] - firstPair[part], firstOutcome[part + 1] - firstOutcome[part]);
            feed.feed(firstPair[part], firstPair[part + 1], builder);
            builder.close();
            builders[part] = builder;
        });
        RowsBuilder joined = rows.join();
        pool.run(parts, part -> builders[part].pairs.finishPart(firstPair[part + 1], rows.numbers(part)));
        whole.adopt(List.of(builders), pairs, joined);
    }

    private static boolean fitOneArray(long[] firstOutcome) {
        int last = firstOutcome.length - 1;
        return firstOutcome[0] == 0
                && firstOutcome[last] <= RowsBuilder.MAX_ENTRIES
                && IntStream.range(0, last).allMatch(part -> firstOutcome[part] <= firstOutcome[part + 1]);
    }

    /** The share of the entries, in a sample, whose row repeats another. The runs lie at uneven places, to miss no period. */
    private double repeatedShare() {
        int parts = Math.min(pool.threads, SAMPLE_RUNS);
        RowParts rows = RowParts.growing(parts, /* share= */ true, pool);
        long[] entries = new long[parts];
        pool.inParts(SAMPLE_RUNS, parts, (part, from, to) -> {
            IndexedBuilder<?, ?> builder = whole.part(new PairsBuilder(), rows.part(part));
            for (int run = from; run < to; run++) {
                int first = WorkerPool.cut(feed.pairs(), run, SAMPLE_RUNS);
                int room = WorkerPool.cut(feed.pairs(), run + 1, SAMPLE_RUNS) - first;
                int length = Math.ceilDiv(room, SAMPLE_SPACING);
                first += Math.floorMod(HashIndex.hash(run), room - length + 1);
                feed.feed(first, first + length, builder);
            }
            builder.close();
            entries[part] = rows.part(part).entriesOfAll(builder.pairs.row, builder.pairs.count);
        });
        return 1
                - (double) rows.join().entries()
                        / (double) Math.max(1, Arrays.stream(entries).sum());
    }
}
