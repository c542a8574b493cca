package dev.howard.io.table;

import java.math.BigDecimal;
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
            cells.add(((Number) value).doubleValue(), value instanceof Float);
        } else {
            cells.add(value instanceof BigDecimal decimal ? decimal.toPlainString() : Objects.toString(value, ""));
        }
    }

    @Override
    public void close() {}
}
