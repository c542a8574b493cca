package dev.howard.io.table;

import dev.howard.io.data.Sheet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes a sheet as Parquet. */
final class ParquetOutput extends WriteSupport<List<@Nullable Object>> {
    private static final int ROWS_PER_BATCH = 8192;

    /** A reader holds a whole group in memory. */
    private static final long ROW_GROUP_BYTES = 8 << 20;

    private final Sheet sheet;
    private @Nullable RecordConsumer consumer;

    private ParquetOutput(Sheet sheet) {
        this.sheet = sheet;
    }

    static void write(Sheet sheet, Path file) throws IOException {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try {
            ParquetWriter<List<@Nullable Object>> writer = new Builder(sheet, file)
                    .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                    .withRowGroupSize(ROW_GROUP_BYTES)
                    .withCodecFactory(new ParquetCodecs())
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    .withWriterVersion(ParquetProperties.WriterVersion.PARQUET_2_0)
                    .build();
            List<List<@Nullable Object>> batch = new ArrayList<>();
            IoAction flush = () -> {
                for (List<@Nullable Object> row : batch) {
                    writer.write(row);
                }
                batch.clear();
            };
            try {
                sheet.rows().forEach(row -> {
                    batch.add(new ArrayList<>(row));
                    if (batch.size() == ROWS_PER_BATCH) {
                        runUninterruptibly(flush, thread);
                    }
                });
                runUninterruptibly(flush, thread);
            } finally {
                runUninterruptibly(writer::close, thread);
            }
        } catch (ParquetRuntimeException e) {
            // The library wraps what goes wrong as it closes a file, such as a full disk.
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e;
        } finally {
            thread.shutdown();
        }
    }

    @FunctionalInterface
    private interface IoAction {
        void run() throws IOException;
    }

    /** The library writes through a channel, which an interrupt of the thread that makes the rows would close. */
    private static void runUninterruptibly(IoAction work, ExecutorService thread) {
        try {
            CompletableFuture.runAsync(
                            () -> {
                                try {
                                    work.run();
                                } catch (IOException e) {
                                    throw new UncheckedIOException(e);
                                }
                            },
                            thread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }

    private static final class Builder extends ParquetWriter.Builder<List<@Nullable Object>, Builder> {
        private final Sheet sheet;

        Builder(Sheet sheet, Path file) {
            super(new LocalOutputFile(file));
            this.sheet = sheet;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract.
        protected WriteSupport<List<@Nullable Object>> getWriteSupport(Configuration unused) {
            return new ParquetOutput(sheet);
        }
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public WriteContext init(Configuration unused) {
        List<Type> columns = IntStream.range(0, sheet.columns().size())
                .mapToObj(k -> column(sheet.columns().get(k), sheet.types().get(k)))
                .toList();
        return new WriteContext(new MessageType("howard", columns), Map.of());
    }

    private static Type column(String name, Class<?> type) {
        if (type == String.class) {
            return Types.optional(PrimitiveTypeName.BINARY)
                    .as(LogicalTypeAnnotation.stringType())
                    .named(name);
        }
        return Types.optional(
                        type == Double.class
                                ? PrimitiveTypeName.DOUBLE
                                : type == Long.class ? PrimitiveTypeName.INT64 : PrimitiveTypeName.BOOLEAN)
                .named(name);
    }

    @Override
    public void prepareForWrite(RecordConsumer given) {
        consumer = given;
    }

    @Override
    public void write(List<@Nullable Object> row) {
        RecordConsumer out = Objects.requireNonNull(consumer);
        out.startMessage();
        for (int k = 0; k < row.size(); k++) {
            Object cell = row.get(k);
            if (cell != null) {
                out.startField(sheet.columns().get(k), k);
                if (cell instanceof Double number) {
                    out.addDouble(number);
                } else if (cell instanceof Long number) {
                    out.addLong(number);
                } else if (cell instanceof Boolean flag) {
                    out.addBoolean(flag);
                } else {
                    out.addBinary(Binary.fromString(cell.toString()));
                }
                out.endField(sheet.columns().get(k), k);
            }
        }
        out.endMessage();
    }
}
