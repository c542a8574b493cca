package dev.howard.io.table;

import dev.howard.store.TransitionSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Turns the values of a Parquet column into cells, as its logical type says. */
final class ParquetValues {
    /** The Julian day of 1 January 1970. */
    private static final long EPOCH_DAY = 2_440_588;

    private ParquetValues() {}

    /** Adds the column's next value to the current row, each time it is called. */
    static Consumer<Cells> of(ColumnReader column) {
        Consumer<Cells> value = present(column);
        int defined = column.getDescriptor().getMaxDefinitionLevel();
        return cells -> {
            if (column.getCurrentDefinitionLevel() == defined) {
                value.accept(cells);
            } else {
                cells.add("");
            }
            column.consume();
        };
    }

    private static Consumer<Cells> present(ColumnReader column) {
        PrimitiveType type = column.getDescriptor().getPrimitiveType();
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (meaning instanceof Float16LogicalTypeAnnotation) {
            return cells -> cells.add(Float.float16ToFloat(littleEndian(column).getShort()), TransitionSink.HALF);
        }
        return switch (type.getPrimitiveTypeName()) {
            case DOUBLE -> cells -> cells.add(column.getDouble(), TransitionSink.EXACT);
            case FLOAT -> cells -> cells.add(column.getFloat(), TransitionSink.SINGLE);
            case BOOLEAN -> cells -> cells.add(Boolean.toString(column.getBoolean()));
            case INT32 ->
                integer(
                        isUnsigned(meaning) ? () -> Integer.toUnsignedLong(column.getInteger()) : column::getInteger,
                        meaning);
            case INT64 -> integer(column::getLong, meaning);
            case INT96 ->
                text(() -> {
                    ByteBuffer bytes = littleEndian(column);
                    long nanos = bytes.getLong();
                    return LocalDate.ofEpochDay(bytes.getInt() - EPOCH_DAY)
                            .atStartOfDay()
                            .plusNanos(nanos);
                });
            case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(column, type, meaning);
        };
    }

    private static Consumer<Cells> integer(LongSupplier number, @Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return text(() -> BigDecimal.valueOf(number.getAsLong(), decimal.getScale()));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return text(() -> LocalDate.ofEpochDay(number.getAsLong()));
        }
        if (meaning instanceof TimeLogicalTypeAnnotation time) {
            return text(() -> LocalTime.MIDNIGHT.plus(number.getAsLong(), unit(time.getUnit())));
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
            return text(() -> Instant.EPOCH.plus(number.getAsLong(), unit(stamp.getUnit())));
        }
        return isUnsigned(meaning)
                ? cells -> cells.add(Long.toUnsignedString(number.getAsLong()))
                : cells -> cells.add(number.getAsLong());
    }

    private static Consumer<Cells> bytes(
            ColumnReader column, PrimitiveType type, @Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof StringLogicalTypeAnnotation) {
            return cells -> cells.add(column.getBinary().toByteBuffer());
        }
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return text(() -> new BigDecimal(new BigInteger(column.getBinary().getBytes()), decimal.getScale()));
        }
        return meaning instanceof UUIDLogicalTypeAnnotation
                ? text(() -> type.stringifier().stringify(column.getBinary()))
                : text(() -> column.getBinary().getBytes());
    }

    private static Consumer<Cells> text(Supplier<Object> value) {
        return cells -> cells.add(ObjectRows.text(value.get()));
    }

    private static boolean isUnsigned(@Nullable LogicalTypeAnnotation meaning) {
        return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return ChronoUnit.valueOf(unit.name());
    }

    private static ByteBuffer littleEndian(ColumnReader column) {
        return column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }
}
