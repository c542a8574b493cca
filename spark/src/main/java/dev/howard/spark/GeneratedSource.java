package dev.howard.spark;

import dev.howard.io.data.Model;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import dev.howard.store.SizeEstimate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/** A model that each JVM makes for itself. A partition has a range of its states, and generates their rows. */
final class GeneratedSource implements ModelSource {
    private final JavaSparkContext context;
    private final PerJvm<Model> model;

    GeneratedSource(JavaSparkContext context, PerJvm<Model> model) {
        this.context = context;
        this.model = model;
    }

    /** The states of a range, by their places in it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record NumberedStates(int[] places) implements ModelPartition.StateRequest {
        @Override
        public int[] placesIn(ModelPartition owner) {
            return places;
        }
    }

    @Override
    public double bytes() {
        return SizeEstimate.of(model.get().mdp()).bytes();
    }

    /** A part that does not fit in memory is generated again when it is needed. */
    @Override
    public Partitioning partition(int wanted, Preparation preparation) {
        int states = model.get().mdp().states().size();
        int partitions = Math.min(wanted, states);
        int[] starts = IntStream.rangeClosed(0, partitions)
                .map(part -> WorkerPool.cut(states, part, partitions))
                .toArray();
        Broadcast<JavaSerialized<PerJvm<Model>>> shared = context.broadcast(new JavaSerialized<>(model));
        JavaRDD<JavaSerialized<ModelPartition>> parts = context.parallelize(
                        IntStream.range(0, partitions).boxed().toList(), partitions)
                .map(part -> new JavaSerialized<>(part(shared.value().item.get().mdp(), starts, part, preparation)));
        Naming naming =
                part -> shared.value().item.get().mdp().states().subList(starts[part.number], starts[part.number + 1]);
        return new Partitioning(parts, StorageLevel.MEMORY_ONLY(), naming);
    }

    private static ModelPartition part(Mdp<String, String> mdp, int[] starts, int part, Preparation preparation) {
        if (mdp.states().size() != starts[starts.length - 1]) {
            throw new ModelException("the model has " + mdp.states().size()
                    + " states on one machine and " + starts[starts.length - 1]
                    + " on another; it must be the same wherever it is made");
        }
        return new ModelPartition(
                part,
                preparation.apply(IndexedMdp.of(mdp).block(starts[part], starts[part + 1]), mdp::select),
                List.of(),
                state -> owner(starts, state),
                states -> {
                    int first = starts[owner(starts, states[0])];
                    return new NumberedStates(
                            Arrays.stream(states).map(state -> state - first).toArray());
                });
    }

    private static int owner(int[] starts, int state) {
        int found = Arrays.binarySearch(starts, state);
        return found >= 0 ? found : -found - 2;
    }
}
