package dev.howard.io.table;

import com.github.luben.zstd.Zstd;
import dev.howard.model.ModelException;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.lz4.Lz4JavaDecompressor;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/**
 * Parquet's codecs. Its own need Hadoop for gzip and brotli, and for Snappy unpack a native library to a disk that may be
 * full. Only zstd, which is never written, stays native, since that reads it faster.
 */
final class ParquetCodecs implements CompressionCodecFactory {
    private static final int LZ4_BUFFER = 1 << 18;

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        Unpacker unpacker = switch (codec) {
            case UNCOMPRESSED -> (packed, size) -> packed;
            case SNAPPY -> block(new SnappyJavaDecompressor());
            case ZSTD ->
                (packed, size) -> {
                    byte[] page = new byte[size];
                    return whole(page, (int) Zstd.decompress(page, bytes(packed)));
                };
            case LZ4_RAW -> block(new Lz4JavaDecompressor());
            case LZ4 ->
                (packed, size) -> all(
                        new Lz4HadoopStreams(/* useNative= */ false, LZ4_BUFFER)
                                .createInputStream(packed.toInputStream()),
                        size);
            case GZIP -> (packed, size) -> all(new GZIPInputStream(packed.toInputStream()), size);
            case BROTLI -> (packed, size) -> all(new BrotliInputStream(packed.toInputStream()), size);
            default ->
                throw new ModelException("howard does not unpack " + codec + "; save the file with snappy or zstd");
        };
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput packed, int size) throws IOException {
                return size == 0 ? BytesInput.empty() : unpacker.unpack(packed, size);
            }

            @Override
            public void decompress(ByteBuffer packed, int packedSize, ByteBuffer into, int size) throws IOException {
                into.put(bytes(decompress(BytesInput.from(packed.slice().limit(packedSize)), size)));
            }

            @Override
            public void release() {}
        };
    }

    @FunctionalInterface
    private interface Unpacker {
        BytesInput unpack(BytesInput packed, int size) throws IOException;
    }

    private static Unpacker block(Decompressor decompressor) {
        return (packed, size) -> {
            byte[] source = bytes(packed);
            byte[] page = new byte[size];
            return whole(page, decompressor.decompress(source, 0, source.length, page, 0, size));
        };
    }

    private static BytesInput all(InputStream unpacked, int size) throws IOException {
        try (unpacked) {
            byte[] page = new byte[size];
            return whole(page, unpacked.readNBytes(page, 0, size));
        }
    }

    private static BytesInput whole(byte[] page, int filled) throws EOFException {
        if (filled < page.length) {
            throw new EOFException();
        }
        return BytesInput.from(page);
    }

    private static byte[] bytes(BytesInput input) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream((int) input.size());
        input.writeAllTo(out);
        return out.toByteArray();
    }

    /** Always Snappy, which every reader has. */
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        SnappyJavaCompressor snappy = new SnappyJavaCompressor();
        return new BytesInputCompressor() {
            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                byte[] source = bytes(page);
                byte[] packed = new byte[snappy.maxCompressedLength(source.length)];
                return BytesInput.from(packed, 0, snappy.compress(source, 0, source.length, packed, 0, packed.length));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.SNAPPY;
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public void release() {}
}
