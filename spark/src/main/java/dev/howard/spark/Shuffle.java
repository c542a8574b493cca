package dev.howard.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Sends messages from partition to partition, by one shuffle. */
final class Shuffle {
    private Shuffle() {}

    /** {@code order} ranks it among the messages to the same partition, such as by its sender. */
    record Message<T>(long order, int to, T content) implements Serializable {}

    /** Each partition of the result has one item: the messages to it, in their order. */
    static <T> JavaRDD<List<Message<T>>> exchange(JavaRDD<Message<T>> messages, int partitions) {
        return messages.mapToPair(message -> new Tuple2<>(message.to, new JavaSerialized<>(message)))
                .partitionBy(new HashPartitioner(partitions))
                .values()
                .mapPartitions(wrapped -> List.of(sorted(wrapped)).iterator());
    }

    private static <T> List<Message<T>> sorted(Iterator<JavaSerialized<Message<T>>> wrapped) {
        List<Message<T>> messages = new ArrayList<>();
        wrapped.forEachRemaining(wrapper -> messages.add(wrapper.item));
        messages.sort(Comparator.comparingLong(Message::order));
        return messages;
    }
}
