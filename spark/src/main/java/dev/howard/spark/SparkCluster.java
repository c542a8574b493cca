package dev.howard.spark;

import dev.howard.block.BlockIterate;
import dev.howard.block.BlockReport;
import dev.howard.block.BlockStep;
import dev.howard.block.Cluster;
import dev.howard.certify.BoundedValues;
import dev.howard.spark.Shuffle.Message;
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

    private final JavaRDD<JavaSerialized<ModelPartition>> parts;
    private final ModelSource.Naming naming;

    /** By partition, a message from each that reads it, with the places of the states that it reads. */
    private final JavaRDD<JavaSerialized<List<Message<int[]>>>> readers;

    /** The iterates at the last cut, and those since then that are still cached. The last are the present ones. */
    private final List<JavaRDD<JavaSerialized<BlockIterate>>> iterates = new ArrayList<>();

    /** The messages since the last cut. */
    private final List<RDD<?>> shuffled = new ArrayList<>();

    private int steps;

    /** Makes the parts, and keeps them. */
    SparkCluster(ModelSource.Partitioning partitioning) {
        parts = partitioning.parts().persist(partitioning.level());
        naming = partitioning.naming();
        JavaRDD<Message<ModelPartition.StateRequest>> requests =
                parts.flatMap(part -> part.item.requests.entrySet().stream()
                        .map(request -> new Message<>(part.item.number, request.getKey(), request.getValue()))
                        .iterator());
        readers = parts.zipPartitions(Shuffle.exchange(requests, blocks()), SparkCluster::readers)
                .persist(StorageLevel.MEMORY_AND_DISK());
        try {
            Jobs.collect(readers.map(messages -> new JavaSerialized<>(messages.item.size())));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static Iterator<JavaSerialized<List<Message<int[]>>>> readers(
            Iterator<JavaSerialized<ModelPartition>> part,
            Iterator<List<Message<ModelPartition.StateRequest>>> received) {
        ModelPartition owner = only(part).item;
        return one(only(received).stream()
                .map(message -> new Message<>(
                        owner.number, (int) message.order(), message.content().placesIn(owner)))
                .toList());
    }

    /** Starts, or starts again, from values of 0. */
    void start() {
        Jobs.runUninterruptibly(() -> release(0, iterates.size()));
        iterates.add(parts.map(part -> new JavaSerialized<>(
                        BlockIterate.start(part.item.problem, new double[part.item.problem.window.count()])))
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
        return MOST_DEPTH;
    }

    /** Spark runs a task where its first parent is cached, so the parts come first in each zip. */
    @Override
    public BlockReport step(BlockStep order) {
        JavaRDD<Message<List<double[]>>> messages = readers.zipPartitions(present(), (asked, iterate) -> {
            List<double[]> values = only(iterate).item.values(order);
            return only(asked).item.stream()
                    .map(reader -> new Message<>(
                            reader.order(),
                            reader.to(),
                            values.stream()
                                    .map(own -> Vectors.gather(own, reader.content()))
                                    .toList()))
                    .iterator();
        });
        JavaRDD<List<Message<List<double[]>>>> delivered = Shuffle.exchange(messages, blocks());
        shuffled.add(delivered.rdd());
        return advance(pairs().zipPartitions(
                        delivered, (pair, received) -> one(only(pair).step(only(received), order))));
    }

    @Override
    public BlockReport change(Change change) {
        return advance(pairs().map(pair -> new JavaSerialized<>(change.apply(pair.iterate))));
    }

    /** The answer, which needs nothing else to be kept. */
    JavaRDD<JavaSerialized<PartitionAnswer>> answers() {
        ModelSource.Naming names = naming;
        JavaRDD<JavaSerialized<PartitionAnswer>> answers =
                cutLineage(pairs().map(pair -> new JavaSerialized<>(pair.answer(names))));
        Jobs.runUninterruptibly(() -> Jobs.run(answers.map(answer -> new JavaSerialized<>(true))));
        return answers;
    }

    private BlockReport advance(JavaRDD<JavaSerialized<BlockIterate>> next) {
        boolean cuts = ++steps % CUT_EVERY == 0;
        iterates.add(cuts ? cutLineage(next) : next.persist(StorageLevel.MEMORY_AND_DISK()));
        return Jobs.callUninterruptibly(() -> {
            BlockReport report =
                    BlockReport.sum(Jobs.run(next.map(iterate -> new JavaSerialized<>(iterate.item.report()))));
            if (cuts) {
                cleanShuffles();
            }
            release(cuts ? 0 : 1, iterates.size() - 1);
            return report;
        });
    }

    private JavaRDD<JavaSerialized<BlockIterate>> present() {
        return iterates.getLast();
    }

    private JavaRDD<PartitionState> pairs() {
        return parts.zipPartitions(
                present(),
                (part, iterate) -> List.of(new PartitionState(only(part).item, only(iterate).item))
                        .iterator());
    }

    private record PartitionState(ModelPartition part, BlockIterate iterate) {
        BlockIterate step(List<Message<List<double[]>>> received, BlockStep order) {
            List<double[]> own = iterate.values(order);
            return iterate.step(
                    part.problem,
                    IntStream.range(0, own.size())
                            .mapToObj(k -> seen(own.get(k), received, k))
                            .toList(),
                    order);
        }

        /** One of the vectors, by state of the window. */
        private double[] seen(double[] own, List<Message<List<double[]>>> received, int vector) {
            Window window = part.problem.window;
            double[] values = new double[window.choices().states];
            System.arraycopy(own, 0, values, window.first(), window.count());
            for (Message<List<double[]>> message : received) {
                int[] places = Objects.requireNonNull(part.border.get((int) message.order()));
                double[] sent = message.content().get(vector);
                for (int k = 0; k < places.length; k++) {
                    values[places[k]] = sent[k];
                }
            }
            return values;
        }

        PartitionAnswer answer(ModelSource.Naming naming) {
            BoundedValues answer = iterate.answer();
            return new PartitionAnswer(
                    new ArrayList<>(naming.apply(part)), part.problem.actions(answer.policy), answer);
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
        Jobs.runUninterruptibly(() -> {
            cleanShuffles();
            release(0, iterates.size());
            readers.unpersist(false);
            parts.unpersist(false);
        });
    }

    /** Spark would remove their files only after a collection of garbage. */
    private void cleanShuffles() {
        shuffled.forEach(messages -> messages.cleanShuffleDependencies(false));
        shuffled.clear();
    }

    private void release(int from, int to) {
        List<JavaRDD<JavaSerialized<BlockIterate>>> old = iterates.subList(from, to);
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

    private static <T> Iterator<JavaSerialized<T>> one(T item) {
        return List.of(new JavaSerialized<>(item)).iterator();
    }
}
