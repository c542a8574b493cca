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
import org.apache.parquet.io.api.Binary;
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
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns the values of a Parquet column into cells, as its logical type says. */
interface ParquetValues {
    /** The Julian day of 1 January 1970. */
    long EPOCH_DAY = 2_440_588;

    /** Adds the next so many values to a column of a grid. */
    void add(int column, int rows, Cells grid);

    /** The kinds of column that large models are made of have loops of their own. */
    static ParquetValues of(ColumnReader reader, boolean holdsNames) {
        PrimitiveType type = reader.getDescriptor().getPrimitiveType();
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        boolean signed = meaning == null || (meaning instanceof IntLogicalTypeAnnotation && !isUnsigned(meaning));
        return switch (type.getPrimitiveTypeName()) {
            case DOUBLE -> (column, rows, grid) -> addDoubles(reader, column, rows, grid);
            case BOOLEAN -> (column, rows, grid) -> addFlags(reader, column, rows, grid);
            case INT32, INT64 ->
                holdsNames && signed ? (column, rows, grid) -> addNumbers(reader, column, rows, grid) : any(reader);
            case BINARY ->
                holdsNames && meaning instanceof StringLogicalTypeAnnotation
                        ? (column, rows, grid) -> addNames(reader, column, rows, grid)
                        : any(reader);
            default -> any(reader);
        };
    }

    private static ParquetValues any(ColumnReader reader) {
        Consumer<Cells> value = present(reader);
        return (column, rows, grid) -> {
            for (int row = 0; row < rows; row++, reader.consume()) {
                if (isPresent(reader, row, column, grid)) {
                    value.accept(grid);
                }
            }
        };
    }

    /** Moves to a cell, and leaves it blank if the reader has no value for it. */
    private static boolean isPresent(ColumnReader reader, int row, int column, Cells grid) {
        grid.moveTo(row, column);
        boolean present =
                reader.getCurrentDefinitionLevel() == reader.getDescriptor().getMaxDefinitionLevel();
        if (!present) {
            grid.add("");
        }
        return present;
    }

    private static void addDoubles(ColumnReader reader, int column, int rows, Cells grid) {
        for (int row = 0; row < rows; row++, reader.consume()) {
            if (isPresent(reader, row, column, grid)) {
                grid.add(reader.getDouble(), TransitionSink.EXACT);
            }
        }
    }

    private static void addNumbers(ColumnReader reader, int column, int rows, Cells grid) {
        boolean wide = reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64;
        for (int row = 0; row < rows; row++, reader.consume()) {
            if (isPresent(reader, row, column, grid)) {
                grid.addName(wide ? reader.getLong() : reader.getInteger());
            }
        }
    }

    private static void addFlags(ColumnReader reader, int column, int rows, Cells grid) {
        Boolean above = null;
        for (int row = 0; row < rows; row++, reader.consume()) {
            Boolean flag = isPresent(reader, row, column, grid) ? reader.getBoolean() : null;
            if (flag != null && flag.equals(above)) {
                grid.addAsAbove();
            } else if (flag != null) {
                grid.add(flag.toString());
            }
            above = flag;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A dictionary gives the same object for the same name.
    private static void addNames(ColumnReader reader, int column, int rows, Cells grid) {
        Binary above = null;
        for (int row = 0; row < rows; row++, reader.consume()) {
            Binary name = isPresent(reader, row, column, grid) ? reader.getBinary() : null;
            if (name != null && name == above && !name.isBackingBytesReused()) {
                grid.addAsAbove();
            } else if (name != null) {
                grid.add(name.toByteBuffer());
            }
            above = name;
        }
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
