package dev.howard.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/**
 * Holds whatever Spark caches, shuffles, broadcasts or collects. Java serializes it even on a cluster that is set to Kryo,
 * which cannot handle records.
 */
@DefaultSerializer(JavaSerializer.class)
final class JavaSerialized<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    final T item;

    JavaSerialized(T item) {
        this.item = item;
    }
}
