package dev.howard.spark;

import dev.howard.block.BlockProblem;
import dev.howard.store.MdpBlock;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;

/** Where the transitions come from. */
interface ModelSource {
    /** About the memory that they take. */
    double bytes();

    /** Cuts the states into so many partitions, or fewer if there are too few states. */
    Partitioning partition(int partitions, Preparation preparation);

    /**
     * Is called once all partitions have been made, to check what none could alone.
     *
     * @return what a user should know of how the transitions were read
     */
    default List<String> conclude() {
        return List.of();
    }

    /** Turns a block into what is to be solved. */
    @FunctionalInterface
    interface Preparation extends Serializable {
        /** {@code select} gives the states that have a label or a name, numbered as the block's window has them. */
        BlockProblem<String> apply(MdpBlock<String, String> block, Function<String, BitSet> select);
    }

    /** Gives the names of a part's own states. */
    @FunctionalInterface
    interface Naming extends Function<ModelPartition, List<String>>, Serializable {}

    /**
     * The partitions of a model.
     *
     * @param parts one for each partition, not yet made
     * @param level how to keep them
     */
    record Partitioning(JavaRDD<JavaSerialized<ModelPartition>> parts, StorageLevel level, Naming naming) {}
}
