package dev.howard.store;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes that agree with {@code equals} and spread states well. Records and lists hash as {@code 31 * x + y}, which
 * gives the million cells of a square grid 32,000 hashes between them; so these are hashed from their parts.
 */
final class StateHashes {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** The fields that decide a record's equality; none where that is not known, or they cannot be read. */
    private static final ClassValue<Field[]> PARTS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            Field[] fields = Arrays.stream(type.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .toArray(Field[]::new);
            // The compiler's own equals, which compares all fields, is final. A written one hardly ever is.
            boolean generated = Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> method.getName().equals("equals"))
                    .allMatch(method -> Modifier.isFinal(method.getModifiers()));
            return generated && Arrays.stream(fields).allMatch(Field::trySetAccessible) ? fields : new Field[0];
        }
    };

    private StateHashes() {}

    static int of(Object item) {
        return (int) (mix(0, wide(item)) >>> 32);
    }

    private static long wide(@Nullable Object item) {
        if (item instanceof Integer number) {
            return number;
        }
        if (item instanceof Record record) {
            return ofRecord(record);
        }
        if (item instanceof List<?> list) {
            long hash = 1;
            for (Object part : list) {
                hash = mix(hash, wide(part));
            }
            return hash;
        }
        return item == null ? 0 : item.hashCode();
    }

    private static long ofRecord(Record record) {
        Field[] parts = PARTS.get(record.getClass());
        long hash = parts.length == 0 ? record.hashCode() : 1;
        try {
            for (Field part : parts) {
                hash = mix(hash, part.getType() == int.class ? part.getInt(record) : wide(part.get(record)));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("a field that was opened cannot be read", e);
        }
        return hash;
    }

    private static long mix(long hash, long part) {
        return ((hash ^ (hash >>> 29)) + part) * GOLDEN;
    }
}
