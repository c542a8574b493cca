package dev.howard.bridge;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.howard.io.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The results of an operation, by name. In memory it is the arrays, each at a multiple of 8 bytes, then the rest as JSON,
 * and last the place of the JSON in 8 bytes. The JSON's member {@code arrays} has each array's name, type, length and place.
 */
final class Reply {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();
    private final List<List<Object>> layout = new ArrayList<>();
    private final List<MemorySegment> arrays = new ArrayList<>();
    private long arrayBytes;
    private byte[] json = {};
    private @Nullable Object kept;

    /** Takes what JSON can hold, or an array of {@code double}, {@code int} or {@code long}, which must not change. */
    @SuppressWarnings("IfChainToSwitch") // A switch on types is linked at its first use, which slows a first solve.
    Reply put(String name, @Nullable Object value) {
        if (value instanceof double[] numbers) {
            add(name, "f8", numbers.length, MemorySegment.ofArray(numbers));
        } else if (value instanceof int[] numbers) {
            add(name, "i4", numbers.length, MemorySegment.ofArray(numbers));
        } else if (value instanceof long[] numbers) {
            add(name, "i8", numbers.length, MemorySegment.ofArray(numbers));
        } else {
            members.put(name, value);
        }
        return this;
    }

    Reply putAll(Map<String, ?> values) {
        values.forEach(this::put);
        return this;
    }

    /** Keeps an object for later requests, which name it by the number of this job. */
    Reply keeping(Object object) {
        kept = object;
        return this;
    }

    Optional<Object> kept() {
        return Optional.ofNullable(kept);
    }

    /** Takes no more results. */
    Reply finished() {
        members.put("arrays", layout);
        StringWriter text = new StringWriter();
        try {
            Json.write(members, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        json = text.toString().getBytes(StandardCharsets.UTF_8);
        return this;
    }

    long length() {
        return arrayBytes + json.length + Long.BYTES;
    }

    void copyTo(MemorySegment into) {
        long place = 0;
        for (MemorySegment array : arrays) {
            MemorySegment.copy(array, 0, into, place, array.byteSize());
            place += padded(array);
        }
        MemorySegment.copy(json, 0, into, JAVA_BYTE, place, json.length);
        into.set(JAVA_LONG_UNALIGNED, place + json.length, place);
    }

    private void add(String name, String type, int length, MemorySegment array) {
        layout.add(List.of(name, type, length, arrayBytes));
        arrays.add(array);
        arrayBytes += padded(array);
    }

    private static long padded(MemorySegment array) {
        return Math.ceilDiv(array.byteSize(), Long.BYTES) * Long.BYTES;
    }
}
