package dev.howard.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Sends letters from partition to partition. */
final class Post {
    private Post() {}

    /** {@code order} ranks it among the letters to the same partition, such as by its sender. */
    record Letter<T>(long order, int to, T content) implements Serializable {}

    /** Each partition of the result has one item: the letters to it, in their order. */
    static <T> JavaRDD<List<Letter<T>>> deliver(JavaRDD<Letter<T>> letters, int partitions) {
        return letters.mapToPair(letter -> new Tuple2<>(letter.to, new Box<>(letter)))
                .partitionBy(new HashPartitioner(partitions))
                .values()
                .mapPartitions(boxes -> List.of(sorted(boxes)).iterator());
    }

    private static <T> List<Letter<T>> sorted(Iterator<Box<Letter<T>>> boxes) {
        List<Letter<T>> letters = new ArrayList<>();
        boxes.forEachRemaining(box -> letters.add(box.item));
        letters.sort(Comparator.comparingLong(Letter::order));
        return letters;
    }
}
