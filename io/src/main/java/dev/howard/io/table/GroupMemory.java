package dev.howard.io.table;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * Memory for the bytes of one group of rows, which is used again for the next. New arrays would outlive a collection or two,
 * and then lie in the heap until it was full.
 */
final class GroupMemory implements ByteBufferAllocator {
    private final List<byte[]> arrays = new ArrayList<>();
    private int used;

    /** Takes back all that was allocated so far. */
    void clear() {
        used = 0;
    }

    @Override
    public ByteBuffer allocate(int size) {
        if (used == arrays.size()) {
            arrays.add(new byte[size]);
        } else if (arrays.get(used).length < size) {
            arrays.set(used, new byte[Math.max(size, size + size / 8)]);
        }
        return ByteBuffer.wrap(arrays.get(used++), 0, size).slice();
    }

    @Override
    public void release(ByteBuffer buffer) {}

    @Override
    public boolean isDirect() {
        return false;
    }
}
