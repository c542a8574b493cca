package dev.howard.spark;

import dev.howard.block.BlockIterate;
import dev.howard.block.BlockReport;
import dev.howard.block.BlockStep;
import dev.howard.block.Cluster;
import dev.howard.certify.BoundedValues;
import dev.howard.spark.Post.Letter;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;

/**
 * Blocks in the partitions of Spark. A step is one job: each partition sends the values that others read, and then takes
 * its step. The driver gets only the reports.
 */
final class SparkCluster implements Cluster, AutoCloseable {
    /** The lineage is cut after so many steps. Those since then are what a lost executor's partitions do again. */
    private static final int CUT_EVERY = 10;

    private final JavaRDD<Box<Part>> parts;
    private final Source.Naming naming;

    /** By partition, a letter from each that reads it, with the places of the states that it reads. */
    private final JavaRDD<Box<List<Letter<int[]>>>> readers;

    /** The shards at the last cut, and those since then that are still cached. The last are the present ones. */
    private final List<JavaRDD<Box<BlockIterate>>> shards = new ArrayList<>();

    /** The letters since the last cut. */
    private final List<RDD<?>> shuffled = new ArrayList<>();

    private int steps;

    /** Makes the parts, and keeps them. */
    SparkCluster(Source.Cut cut) {
        parts = cut.parts().persist(cut.level());
        naming = cut.naming();
        JavaRDD<Letter<Part.Request>> requests = parts.flatMap(part -> part.item.requests.entrySet().stream()
                .map(request -> new Letter<>(part.item.number, request.getKey(), request.getValue()))
                .iterator());
        readers = parts.zipPartitions(Post.deliver(requests, blocks()), SparkCluster::readers)
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            Jobs.collect(readers.map(letters -> new Box<>(letters.item.size())));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Iterator<Box<List<Letter<int[]>>>> readers(
            Iterator<Box<Part>> part, Iterator<List<Letter<Part.Request>>> mail) {
        Part owner = only(part).item;
        return one(only(mail).stream()
                .map(letter -> new Letter<>(
                        owner.number, (int) letter.order(), letter.content().placesIn(owner)))
                .toList());
    }

    /** Starts, or starts again, from values of 0. */
    void start() {
        Jobs.shelter(() -> release(0, shards.size()));
        shards.add(parts.map(part ->
                        new Box<>(BlockIterate.start(part.item.piece, new double[part.item.piece.window.count])))
                .persist(StorageLevel.MEMORY_AND_DISK()));
        steps = 0;
    }

    @Override
    public int blocks() {
        return parts.getNumPartitions();
    }

    /** A job costs much the same whatever it does. */
    @Override
    public boolean evaluatesCheaply() {
        return false;
    }

    @Override
    public int depth() {
        return DEEPEST;
    }

    /** Spark runs a task where its first parent is cached, so the parts come first in each zip. */
    @Override
    public BlockReport step(BlockStep order) {
        JavaRDD<Letter<List<double[]>>> letters = readers.zipPartitions(present(), (asked, shard) -> {
            List<double[]> values = only(shard).item.values(order);
            return only(asked).item.stream()
                    .map(reader -> new Letter<>(
                            reader.order(),
                            reader.to(),
                            values.stream()
                                    .map(own -> Vectors.gather(own, reader.content()))
                                    .toList()))
                    .iterator();
        });
        JavaRDD<List<Letter<List<double[]>>>> delivered = Post.deliver(letters, blocks());
        shuffled.add(delivered.rdd());
        return advance(pairs().zipPartitions(
                        delivered, (pair, mail) -> one(only(pair).step(only(mail), order))));
    }

    @Override
    public BlockReport change(Change change) {
        return advance(pairs().map(pair -> new Box<>(change.apply(pair.shard))));
    }

    /** The answer, which needs nothing else to be kept. */
    JavaRDD<Box<Outcome>> outcomes() {
        Source.Naming names = naming;
        JavaRDD<Box<Outcome>> outcomes = cutLineage(pairs().map(pair -> new Box<>(pair.outcome(names))));
        Jobs.shelter(() -> Jobs.run(outcomes.map(outcome -> new Box<>(true))));
        return outcomes;
    }

    private BlockReport advance(JavaRDD<Box<BlockIterate>> next) {
        boolean cuts = ++steps % CUT_EVERY == 0;
        shards.add(cuts ? cutLineage(next) : next.persist(StorageLevel.MEMORY_AND_DISK()));
        return Jobs.sheltered(() -> {
            BlockReport report = BlockReport.sum(Jobs.run(next.map(shard -> new Box<>(shard.item.report()))));
            if (cuts) {
                cleanShuffles();
            }
            release(cuts ? 0 : 1, shards.size() - 1);
            return report;
        });
    }

    private JavaRDD<Box<BlockIterate>> present() {
        return shards.get(shards.size() - 1);
    }

    private JavaRDD<Pair> pairs() {
        return parts.zipPartitions(
                present(),
                (part, shard) ->
                        List.of(new Pair(only(part).item, only(shard).item)).iterator());
    }

    private record Pair(Part part, BlockIterate shard) {
        BlockIterate step(List<Letter<List<double[]>>> mail, BlockStep order) {
            List<double[]> own = shard.values(order);
            return shard.step(
                    part.piece,
                    IntStream.range(0, own.size())
                            .mapToObj(k -> seen(own.get(k), mail, k))
                            .toList(),
                    order);
        }

        /** One of the vectors, by state of the window. */
        private double[] seen(double[] own, List<Letter<List<double[]>>> mail, int vector) {
            Window window = part.piece.window;
            double[] values = new double[window.choices.states];
            System.arraycopy(own, 0, values, window.first, window.count);
            for (Letter<List<double[]>> letter : mail) {
                int[] places = Objects.requireNonNull(part.border.get((int) letter.order()));
                double[] sent = letter.content().get(vector);
                for (int k = 0; k < places.length; k++) {
                    values[places[k]] = sent[k];
                }
            }
            return values;
        }

        Outcome outcome(Source.Naming naming) {
            BoundedValues answer = shard.answer();
            return new Outcome(new ArrayList<>(naming.apply(part)), part.piece.actions(answer.policy), answer);
        }
    }

    /** What has no lineage cannot be made again, so a second executor gets a copy. */
    private static <T> JavaRDD<T> cutLineage(JavaRDD<T> items) {
        items.persist(items.context().isLocal() ? StorageLevel.MEMORY_AND_DISK() : StorageLevel.MEMORY_AND_DISK_2());
        items.rdd().localCheckpoint();
        return items;
    }

    @Override
    public void close() {
        shuffled.addAll(List.of(readers.rdd(), parts.rdd()));
        Jobs.shelter(() -> {
            cleanShuffles();
            release(0, shards.size());
            readers.unpersist(false);
            parts.unpersist(false);
        });
    }

    /** Spark would remove their files only after a collection of garbage. */
    private void cleanShuffles() {
        shuffled.forEach(letters -> letters.cleanShuffleDependencies(false));
        shuffled.clear();
    }

    private void release(int from, int to) {
        List<JavaRDD<Box<BlockIterate>>> old = shards.subList(from, to);
        old.forEach(kept -> kept.unpersist(false));
        old.clear();
    }

    /** Reading to the end releases Spark's lock on a cached block. */
    private static <T> T only(Iterator<T> items) {
        T item = items.next();
        if (items.hasNext()) {
            throw new IllegalStateException("a partition has one item");
        }
        return item;
    }

    private static <T> Iterator<Box<T>> one(T item) {
        return List.of(new Box<>(item)).iterator();
    }
}
