package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a Parquet file, or of a folder of them. The columns are those of any part,
 * and those that folders such as {@code state=01} give.
 */
final class ParquetRows extends TitledRows {
    private final List<String> names;
    private final Iterator<ParquetFolder.PartFile> parts;
    private final GroupMemory memory = new GroupMemory();
    private long stated;

    // The current part and its current group of rows.
    private @Nullable ParquetFileReader reader;
    private Map<String, String> partition = Map.of();
    private List<ParquetValues> columns = List.of();

    private long left;

    ParquetRows(Path path) throws IOException {
        List<ParquetFolder.PartFile> all = ParquetFolder.parts(path);
        Set<String> found = new LinkedHashSet<>();
        for (ParquetFolder.PartFile part : all) {
            try (ParquetFileReader footer = open(part.file(), path)) {
                schema(footer).getFields().forEach(column -> found.add(column.getName()));
                stated += footer.getRecordCount();
            }
            found.addAll(part.partition().keySet());
        }
        names = List.copyOf(found);
        parts = all.iterator();
    }

    private ParquetFileReader open(Path file, Path within) throws IOException {
        // The library's own input would say less of a file that is missing or may not be read.
        Files.newInputStream(file).close();
        memory.clear();
        return Input.parse(
                file.equals(within) ? "Parquet" : "Parquet, in its part " + within.relativize(file),
                () -> ParquetFileReader.open(
                        new LocalInputFile(file),
                        ParquetReadOptions.builder()
                                .withAllocator(memory)
                                .withCodecFactory(new ParquetCodecs())
                                .build()));
    }

    private static MessageType schema(ParquetFileReader file) {
        return file.getFileMetaData().getSchema();
    }

    @Override
    List<String> titles() {
        return names;
    }

    @Override
    long available() throws IOException {
        return Input.parse("Parquet", () -> nextGroup() ? left : 0);
    }

    @Override
    void advance(int rows) {
        left -= rows;
    }

    @Override
    void addColumn(int column, int rows, Cells grid) throws IOException {
        Input.parse("Parquet", () -> {
            columns.get(column).add(column, rows, grid);
            return grid;
        });
    }

    /** Moves on until it is in a group that has rows left, if there is one. */
    private boolean nextGroup() throws IOException {
        while (left == 0) {
            memory.clear();
            PageReadStore group = reader == null ? null : reader.readNextRowGroup();
            if (reader != null && group != null) {
                MessageType schema = schema(reader);
                ColumnReadStoreImpl store = new ColumnReadStoreImpl(
                        group,
                        new DummyRecordConverter(schema).getRootConverter(),
                        schema,
                        reader.getFileMetaData().getCreatedBy());
                columns = IntStream.range(0, names.size())
                        .mapToObj(k -> column(k, schema, store))
                        .toList();
                left = group.getRowCount();
            } else if (parts.hasNext()) {
                nextPart();
            } else {
                return false;
            }
        }
        return true;
    }

    private void nextPart() throws IOException {
        close();
        ParquetFolder.PartFile part = parts.next();
        partition = part.partition();
        reader = open(part.file(), part.file());
        MessageType schema = schema(reader);
        reader.setRequestedSchema(new MessageType(
                schema.getName(),
                schema.getFields().stream()
                        .filter(column -> wanted.get(names.indexOf(column.getName())))
                        .toList()));
    }

    private ParquetValues column(int place, MessageType schema, ColumnReadStoreImpl store) {
        String name = names.get(place);
        if (!wanted.get(place) || !schema.containsField(name)) {
            String constant = wanted.get(place) ? partition.getOrDefault(name, "") : "";
            return (column, rows, grid) -> addConstant(constant, column, rows, grid);
        }
        Type type = schema.getType(name);
        if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
            throw new ModelException(
                    "the column '" + name + "' holds lists or records; give each of their parts a column,"
                            + " such as state_x and state_y, or turn them into text");
        }
        return ParquetValues.of(
                store.getColumnReader(schema.getColumnDescription(new String[] {name})), named.get(place));
    }

    @Override
    public OptionalLong statedRows() {
        return OptionalLong.of(stated);
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
