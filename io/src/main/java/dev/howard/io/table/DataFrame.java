package dev.howard.io.table;

import dev.howard.io.base.Binary;
import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Mdp;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table whose columns are in memory. It is read by the rules of any other, and its rows count from 1. */
public final class DataFrame implements Table.Source {
    private final List<Series> columns;
    private final long rows;

    /**
     * A column.
     *
     * @param values opens its numbers at the first row
     * @param texts if there are any, each number is the place of a text, or negative for a blank cell
     */
    public record Series(
            String title, Supplier<Binary> values, @Nullable List<String> texts) {}

    public DataFrame(List<Series> columns, long rows) {
        this.columns = columns;
        this.rows = rows;
    }

    /** The model whose transitions it lists. */
    public Model model(ReadOptions options) throws IOException {
        return TableReader.read(this, options);
    }

    /** The model that is estimated from it, as a log. */
    public Fit fit(ReadOptions options, long minCount) throws IOException {
        return Estimator.fit(this, options, minCount);
    }

    /** For each part of a state, the places of the columns that hold it: that of the state, and that of the next. */
    public List<List<Integer>> stateColumns() {
        Header header = header();
        int[] own = header.parts(Column.STATE);
        int[] next = header.has(Column.NEXT_STATE) ? header.parts(Column.NEXT_STATE) : own;
        return IntStream.range(0, own.length)
                .mapToObj(part -> List.of(own[part], next[part]))
                .toList();
    }

    /** Those of some titles whose columns the model has no use for, given the name of its rewards if it has one. */
    public List<String> withoutRole(List<String> titles, Optional<String> rewards) {
        Header header = header();
        if (!TableReader.NEEDED.stream().allMatch(header::has)) {
            return List.of();
        }
        BitSet used = rewards.filter(name -> header.find(name) >= 0)
                .map(name -> ColumnRoles.ofModel(header, header.find(name)))
                .orElseGet(() -> ColumnRoles.ofModel(header, false))
                .all();
        return titles.stream()
                .map(String::strip)
                .filter(title -> header.find(title) >= 0
                        && !used.get(header.find(title))
                        && header.find(title) != header.find(Mdp.COUNT))
                .toList();
    }

    /** The place of the column of actions. */
    public int actionColumn() {
        return header().find(Column.ACTION);
    }

    private Header header() {
        return new Header(columns.stream().map(column -> column.title.strip()).toList());
    }

    @Override
    public <T> T read(List<Column> needed, Table.Use<T> use) throws IOException {
        return Table.readCounted(Cursor::new, needed, use);
    }

    private final class Cursor extends TitledRows {
        private final List<Binary> open =
                columns.stream().map(column -> column.values.get()).toList();

        private long left = rows;

        @Override
        List<String> titles() {
            return columns.stream().map(Series::title).toList();
        }

        @Override
        long available() {
            return left;
        }

        @Override
        void advance(int count) {
            left -= count;
        }

        @Override
        void addColumn(int column, int count, Cells grid) throws IOException {
            Binary values = open.get(column);
            List<String> texts = columns.get(column).texts;
            boolean isName = named.get(column);
            for (int row = 0; row < count; row++) {
                grid.moveTo(row, column);
                if (texts != null) {
                    int place = (int) values.nextIndex();
                    grid.add(place < 0 ? "" : texts.get(place));
                } else if (!values.isWhole()) {
                    grid.add(values.nextDouble(), values.places());
                } else if (isName) {
                    grid.addName(values.nextIndex());
                } else {
                    grid.add(values.nextIndex());
                }
            }
        }

        @Override
        public OptionalLong statedRows() {
            return OptionalLong.of(rows);
        }

        @Override
        public void close() {}
    }
}
