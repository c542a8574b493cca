package dev.howard.io.base;

import dev.howard.store.TransitionSink;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** Numbers of one binary type in turn, from a stream or from memory. */
public final class Binary implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    /** Memory is seen through a buffer, which cannot be as long as memory can. */
    private static final int MAX_WINDOW_BYTES = 1 << 30;

    /** How a number is stored. A rational is a signed numerator and then an unsigned denominator. */
    public enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        RATIONAL;

        /** That of a NumPy type, such as {@code <f8}. */
        public static Kind of(String type) {
            return type.charAt(1) == 'f' ? FLOAT : type.charAt(1) == 'i' ? SIGNED : UNSIGNED;
        }
    }

    private final InputStream in;
    private final Kind kind;
    private final int width;
    private ByteBuffer buffer;

    /** What lies after the buffer, if the numbers are in memory. */
    private @Nullable MemorySegment rest;

    /** All numbers, if they are in memory. */
    private final @Nullable MemorySegment memory;

    /** The width is in bytes: 1, 2, 4 or 8, from 2 for a float, and any even number for a rational. */
    public Binary(InputStream in, Kind kind, int width, ByteOrder order) {
        this.in = in;
        this.kind = kind;
        this.width = width;
        this.buffer = ByteBuffer.allocate(BUFFER_BYTES).order(order).limit(0);
        this.memory = null;
    }

    /** Reads memory where it lies, in the machine's byte order. The width divides its length. */
    public Binary(MemorySegment memory, Kind kind, int width) {
        this.in = InputStream.nullInputStream();
        this.kind = kind;
        this.width = width;
        this.buffer = ByteBuffer.allocate(0);
        this.memory = this.rest = memory;
    }

    /** Whether {@link #from} takes any place, and can be called by many threads. */
    public boolean isInMemory() {
        return memory != null;
    }

    /** The numbers from a place on. A stream is returned as it is, so it must stand there. */
    public Binary from(long place) {
        return memory == null ? this : new Binary(memory.asSlice(place * width), kind, width);
    }

    /** Whether its type holds whole numbers alone. */
    public boolean isWhole() {
        return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
    }

    /** The type of its numbers, as {@link TransitionSink#add} takes it in place of decimal places. */
    public int places() {
        return kind != Kind.FLOAT || width == 8
                ? TransitionSink.EXACT
                : width == 4 ? TransitionSink.SINGLE : TransitionSink.HALF;
    }

    public double nextDouble() throws IOException {
        fill();
        return switch (kind) {
            case FLOAT ->
                width == 8
                        ? buffer.getDouble()
                        : width == 4 ? buffer.getFloat() : Float.float16ToFloat(buffer.getShort());
            case RATIONAL -> Numerals.ratio(new BigInteger(bigEndianHalf()), new BigInteger(1, bigEndianHalf()));
            case SIGNED -> (double) integer();
            case UNSIGNED -> {
                long bits = integer();
                yield bits < 0 ? 0x1p64 + (double) bits : (double) bits;
            }
        };
    }

    /** The next number if it is whole and from 0 to 2^63, and otherwise a negative one. */
    public long nextIndex() throws IOException {
        if (kind == Kind.FLOAT) {
            double number = nextDouble();
            return number == Math.rint(number) ? (long) number : -1;
        }
        fill();
        return integer();
    }

    /** Fills the start of an array. */
    public void doubles(double[] into, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (kind == Kind.FLOAT && width == 8) {
                int run = run(count - done);
                take(run).asDoubleBuffer().get(into, done, run);
                done += run;
            } else {
                into[done++] = nextDouble();
            }
        }
    }

    /** Fills the start of an array as {@link #nextIndex} would, with a negative number for what fits no int. */
    public void indices(int[] into, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (kind != Kind.FLOAT && width == 4) {
                int run = run(count - done);
                take(run).asIntBuffer().get(into, done, run);
                done += run;
            } else if (kind != Kind.FLOAT && width == 8) {
                LongBuffer longs = take(run(count - done)).asLongBuffer();
                for (int k = 0; k < longs.limit(); k++) {
                    into[done++] = narrowed(longs.get(k));
                }
            } else {
                into[done++] = narrowed(nextIndex());
            }
        }
    }

    /** Fills the start of an array as {@link #nextIndex} would. */
    public void indices(long[] into, int count) throws IOException {
        for (int done = 0; done < count; ) {
            if (kind != Kind.FLOAT && width == 8) {
                int run = run(count - done);
                take(run).asLongBuffer().get(into, done, run);
                done += run;
            } else if (kind == Kind.SIGNED && width == 4) {
                IntBuffer ints = take(run(count - done)).asIntBuffer();
                for (int k = 0; k < ints.limit(); k++) {
                    into[done++] = ints.get(k);
                }
            } else {
                into[done++] = nextIndex();
            }
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private static int narrowed(long index) {
        return index == (int) index ? (int) index : -1;
    }

    private int run(int wanted) throws IOException {
        fill();
        return Math.min(wanted, buffer.remaining() / width);
    }

    /** The bytes of the next so many numbers. */
    private ByteBuffer take(int count) {
        ByteBuffer bytes = buffer.slice(buffer.position(), count * width).order(buffer.order());
        buffer.position(buffer.position() + count * width);
        return bytes;
    }

    private long integer() {
        long signed = switch (width) {
            case 8 -> buffer.getLong();
            case 4 -> buffer.getInt();
            case 2 -> buffer.getShort();
            default -> buffer.get();
        };
        return kind == Kind.UNSIGNED ? signed & (-1L >>> (64 - 8 * width)) : signed;
    }

    private byte[] bigEndianHalf() {
        byte[] bytes = new byte[width / 2];
        for (int k = bytes.length - 1; k >= 0; k--) {
            bytes[k] = buffer.get();
        }
        return bytes;
    }

    private void fill() throws IOException {
        if (buffer.remaining() < width) {
            refill();
        }
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer was allocated here, with no offset.
    private void refill() throws IOException {
        if (rest == null) {
            int kept = buffer.compact().position();
            buffer.position(kept + in.readNBytes(buffer.array(), kept, BUFFER_BYTES - kept))
                    .flip();
        } else {
            long length = Math.min(rest.byteSize(), MAX_WINDOW_BYTES);
            buffer = rest.asSlice(0, length).asByteBuffer().order(ByteOrder.nativeOrder());
            rest = rest.asSlice(length);
        }
        if (buffer.remaining() < width) {
            throw new EOFException();
        }
    }
}
