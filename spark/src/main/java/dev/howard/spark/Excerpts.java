package dev.howard.spark;

import dev.howard.io.table.Excerpt;
import dev.howard.io.table.Heading;
import dev.howard.io.table.Spelling;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A table of transitions as Spark reads it, in chunks that howard's own rules then parse.
 *
 * @param chunks in the order of the table, and made anew for each job
 */
record Excerpts(Heading heading, JavaRDD<Chunk> chunks) {
    private static final int ROWS_PER_CHUNK = 1 << 16;

    /** The header is among so many lines. */
    private static final int MAX_LINES_SEARCHED = 200;

    /** Some rows in a run. */
    interface Chunk {
        int rows();

        /** Its rows, with so many of the table before them. */
        Excerpt excerpt(Spelling spelling, long before) throws IOException;
    }

    private record CellChunk(Heading heading, List<@Nullable Object[]> cells) implements Chunk {
        @Override
        public int rows() {
            return cells.size();
        }

        @Override
        public Excerpt excerpt(Spelling spelling, long before) throws IOException {
            return Excerpt.ofRows(heading, spelling, cells, before);
        }
    }

    private record TextChunk(Heading heading, String text, int rows) implements Chunk {
        @Override
        public Excerpt excerpt(Spelling spelling, long before) throws IOException {
            return Excerpt.ofText(heading, spelling, text, before);
        }
    }

    static Excerpts of(Dataset<Row> table) throws IOException {
        Heading heading = Heading.ofColumns(List.of(table.columns()));
        BitSet read = heading.read();
        StructField[] fields = table.schema().fields();
        Column[] columns = IntStream.range(0, fields.length)
                .mapToObj(k -> read.get(k) ? asRead(fields[k]) : functions.lit(null))
                .toArray(Column[]::new);
        return new Excerpts(heading, chunks(table.select(columns).javaRDD(), rows -> {
            List<@Nullable Object[]> cells = new ArrayList<>();
            while (rows.hasNext() && cells.size() < ROWS_PER_CHUNK) {
                Row row = rows.next();
                @Nullable Object[] values = new Object[row.size()];
                Arrays.setAll(values, row::get);
                cells.add(values);
            }
            return new CellChunk(heading, cells);
        }));
    }

    /** The column of just this name, be there dots in it. */
    static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }

    /** Dates and times become the text that they are on one machine. */
    private static Column asRead(StructField field) {
        Column column = column(field.name());
        String type = field.dataType().typeName();
        if (type.matches("array|map|struct")) {
            throw new ModelException(
                    "the column '" + field.name() + "' holds lists or records; give each of their parts a column");
        }
        return type.startsWith("date") || type.startsWith("time")
                ? functions.regexp_replace(column.cast("string"), " 00:00:00$", "")
                : column;
    }

    /** Delimited text. Each file of a folder may repeat the header. */
    static Excerpts of(JavaSparkContext context, String path, Charset charset) throws IOException {
        String encoding = charset.name();
        JavaRDD<String> lines = context.hadoopFile(path, TextInputFormat.class, LongWritable.class, Text.class, 1)
                .map(line -> decode(line._2, encoding));
        List<String> top = lines.take(MAX_LINES_SEARCHED);
        Heading heading = Heading.ofText(String.join("\n", top));
        String header = top.get(heading.line() - 1);
        return new Excerpts(heading, chunks(lines, rest -> {
            StringBuilder text = new StringBuilder();
            int rows = 0;
            // A chunk does not end inside quotes.
            for (boolean quoted = false; rest.hasNext() && (rows < ROWS_PER_CHUNK || quoted); rows++) {
                String line = rest.next();
                text.append(line.equals(header) ? "" : line).append('\n');
                quoted ^= line.indexOf('"') >= 0
                        && line.chars().filter(c -> c == '"').count() % 2 == 1;
            }
            return new TextChunk(heading, text.toString(), rows);
        }));
    }

    private static String decode(Text line, String encoding) {
        byte[] start = line.getBytes();
        if (encoding.matches(".*UTF-(16|32).*")
                || (line.getLength() > 1 && (start[0] ^ start[1]) == 1 && (start[0] | 1) == -1)) {
            throw new ModelException("Spark cannot cut UTF-16 into lines; save the file as UTF-8");
        }
        ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(), 0, line.getLength());
        try {
            return Charset.forName(encoding).newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            throw new ModelException(
                    "the line '" + line + "' is not " + encoding + " text; name its encoding with --encoding", e);
        }
    }

    @FunctionalInterface
    private interface ChunkReader<T> extends Serializable {
        Chunk take(Iterator<T> rows);
    }

    private static <T> JavaRDD<Chunk> chunks(JavaRDD<T> table, ChunkReader<T> taker) {
        return table.mapPartitions(rows -> new Iterator<Chunk>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public Chunk next() {
                return taker.take(rows);
            }
        });
    }
}
