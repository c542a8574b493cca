package dev.howard.spark;

import dev.howard.block.Cluster;
import dev.howard.block.Order;
import dev.howard.block.Report;
import dev.howard.block.Shard;
import dev.howard.certify.Answer;
import dev.howard.certify.UniformBounds;
import dev.howard.kernel.Vectors;
import dev.howard.kernel.Window;
import dev.howard.spark.Post.Letter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;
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
    private final List<JavaRDD<Box<Shard>>> shards = new ArrayList<>();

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
        release(0, shards.size());
        shards.add(parts.map(part -> new Box<>(Shard.start(part.item.piece, new double[part.item.piece.window.count])))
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
    public Report step(Order order) {
        JavaRDD<Box<Shard>> before = shards.get(shards.size() - 1);
        JavaRDD<Letter<double[]>> letters = readers.zipPartitions(before, (asked, shard) -> {
            double[] values = only(shard).item.values(order);
            return only(asked).item.stream()
                    .map(reader -> new Letter<>(reader.order(), reader.to(), Vectors.gather(values, reader.content())))
                    .iterator();
        });
        JavaRDD<List<Letter<double[]>>> mail = Post.deliver(letters, blocks());
        JavaRDD<Box<Shard>> next = parts.zipPartitions(
                        before, (part, shard) -> one(new Pair(only(part).item, only(shard).item)))
                .zipPartitions(mail, (pair, received) -> one(only(pair).item.step(only(received), order)));
        boolean cuts = ++steps % CUT_EVERY == 0;
        shards.add(cuts ? cutLineage(next) : next.persist(StorageLevel.MEMORY_AND_DISK()));
        Report report = Report.sum(Jobs.finish(next.map(shard -> new Box<>(shard.item.report))));
        if (cuts) {
            mail.rdd().cleanShuffleDependencies(false);
        }
        release(cuts ? 0 : 1, shards.size() - 1);
        return report;
    }

    private record Pair(Part part, Shard shard) {
        Shard step(List<Letter<double[]>> mail, Order order) {
            Window window = part.piece.window;
            double[] values = new double[window.choices.states];
            System.arraycopy(shard.values(order), 0, values, window.first, window.count);
            for (Letter<double[]> letter : mail) {
                int[] places = Objects.requireNonNull(part.border.get((int) letter.order()));
                double[] sent = letter.content();
                for (int k = 0; k < places.length; k++) {
                    values[places[k]] = sent[k];
                }
            }
            return shard.step(part.piece, values, order);
        }

        Outcome outcome(UniformBounds bounds, Source.Naming naming) {
            Answer answer = shard.answer(bounds);
            return new Outcome(
                    new ArrayList<>(naming.apply(part)),
                    Arrays.stream(answer.policy).mapToObj(part.piece::action).toList(),
                    answer);
        }
    }

    /** The answer, which needs nothing else to be kept. */
    JavaRDD<Box<Outcome>> outcomes(UniformBounds bounds) {
        Source.Naming names = naming;
        JavaRDD<Box<Outcome>> outcomes = cutLineage(parts.zipPartitions(
                shards.get(shards.size() - 1),
                (part, shard) -> one(new Pair(only(part).item, only(shard).item).outcome(bounds, names))));
        Jobs.finish(outcomes.map(outcome -> new Box<>(outcome.item.states().size())));
        return outcomes;
    }

    /** What has no lineage cannot be made again, so a second executor gets a copy. */
    private static <T> JavaRDD<T> cutLineage(JavaRDD<T> items) {
        items.persist(items.context().isLocal() ? StorageLevel.MEMORY_AND_DISK() : StorageLevel.MEMORY_AND_DISK_2());
        items.rdd().localCheckpoint();
        return items;
    }

    @Override
    public void close() {
        shards.forEach(kept -> kept.rdd().cleanShuffleDependencies(false));
        release(0, shards.size());
        readers.rdd().cleanShuffleDependencies(false);
        parts.rdd().cleanShuffleDependencies(false);
        readers.unpersist(false);
        parts.unpersist(false);
    }

    private void release(int from, int to) {
        List<JavaRDD<Box<Shard>>> old = shards.subList(from, to);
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
