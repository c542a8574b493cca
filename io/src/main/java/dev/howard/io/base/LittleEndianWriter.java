package dev.howard.io.base;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes little-endian numbers to a stream. */
public final class LittleEndianWriter {
    private final OutputStream out;
    private final byte[] bytes = new byte[1 << 16];
    private final ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);

    public LittleEndianWriter(OutputStream out) {
        this.out = out;
    }

    public void putInt(int value) throws IOException {
        room().putInt(value);
    }

    public void putLong(long value) throws IOException {
        room().putLong(value);
    }

    public void putDouble(double value) throws IOException {
        room().putDouble(value);
    }

    public void putDoubles(double[] values) throws IOException {
        putAll(values.length, (from, count) -> buffer.asDoubleBuffer().put(values, from, count));
    }

    public void putLongs(long[] values) throws IOException {
        putAll(values.length, (from, count) -> buffer.asLongBuffer().put(values, from, count));
    }

    /** Copies a run of numbers of eight bytes to the start of the buffer. */
    private interface Copy {
        void run(int from, int count);
    }

    private void putAll(int length, Copy copy) throws IOException {
        for (int from = 0; from < length; ) {
            flush();
            int count = Math.min(length - from, bytes.length / Long.BYTES);
            copy.run(from, count);
            buffer.position(count * Long.BYTES);
            from += count;
        }
    }

    /** Passes on what is held. */
    public void flush() throws IOException {
        if (buffer.position() > 0) {
            out.write(bytes, 0, buffer.position());
            buffer.clear();
        }
    }

    private ByteBuffer room() throws IOException {
        if (buffer.remaining() < Long.BYTES) {
            flush();
        }
        return buffer;
    }
}
