package dev.howard.io.table;

import dev.howard.store.TransitionSink;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows whose cells are objects, numbered from 1. */
final class ObjectRows implements RowSource {
    private final List<@Nullable Object[]> rows;
    private int done;

    ObjectRows(List<@Nullable Object[]> rows) {
        this.rows = rows;
    }

    @Override
    public boolean fill(Cells batch) {
        batch.clear();
        while (done < rows.size() && !batch.isFull()) {
            @Nullable Object[] row = rows.get(done++);
            batch.open(done);
            for (Object cell : row) {
                add(batch, cell);
            }
            batch.keep();
        }
        return done < rows.size();
    }

    static void add(Cells cells, @Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            cells.add(
                    ((Number) value).doubleValue(),
                    value instanceof Float ? TransitionSink.SINGLE : TransitionSink.EXACT);
        } else {
            cells.add(text(value));
        }
    }

    /** A value as pandas would write it to CSV, so that a name is the same in every format. */
    static String text(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            try {
                return StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString();
            } catch (CharacterCodingException e) {
                return "0x" + HexFormat.of().formatHex(bytes);
            }
        }
        if (value instanceof Instant instant) {
            return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime moment) {
            return moment.toLocalDate()
                    + (moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? "" : " " + text(moment.toLocalTime()));
        }
        return value instanceof LocalTime time
                ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                : Objects.toString(value, "");
    }

    @Override
    public void close() {}
}
