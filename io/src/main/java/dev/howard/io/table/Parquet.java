package dev.howard.io.table;

import dev.howard.io.data.Sheet;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The way to the classes that use Apache Parquet. Its jars share packages, so they cannot be modules, and stay on the class
 * path. A named module must ask to read that before it loads such a class.
 */
final class Parquet {
    private Parquet() {}

    static RowSource read(Path path) throws IOException {
        link();
        return new ParquetRows(path);
    }

    static void write(Sheet sheet, Path file) throws IOException {
        link();
        ParquetOutput.write(sheet, file);
    }

    private static void link() {
        try {
            Parquet.class
                    .getModule()
                    .addReads(Class.forName("org.apache.parquet.io.InputFile").getModule());
        } catch (ClassNotFoundException e) {
            throw new ModelException("Apache Parquet is missing; put the jars named parquet-* on the class path", e);
        }
    }
}
