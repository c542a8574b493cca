package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.io.data.Sheet;
import java.nio.file.Path;
import java.util.Set;

/** Saves a sheet as CSV, TSV or Parquet, as the file's name says. */
public final class Sheets {
    /** The endings that it knows. */
    public static final Set<String> EXTENSIONS = Set.of("csv", "tsv", "parquet", "pq");

    private Sheets() {}

    public static void write(Sheet sheet, Path file) {
        String extension = Input.extension(file);
        if (extension.equals("parquet") || extension.equals("pq")) {
            Output.file(file, draft -> Parquet.write(sheet, draft));
        } else {
            Output.text(file, out -> Csv.write(sheet, out, extension.equals("tsv") ? '\t' : ','));
        }
    }
}
