package dev.howard.io.table;

import dev.howard.io.base.Input;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the parts of a Parquet table, as Spark, Hive and pyarrow lay a folder out. */
public final class ParquetFolder {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private ParquetFolder() {}

    /** A file, and the values that the names of its folders give to all of its rows, as text. */
    record PartFile(Path file, Map<String, String> partition) {}

    /** Whether a path is a folder, or has a name such as {@code model.parquet} or pandas' {@code model.parquet.gzip}. */
    public static boolean isParquet(Path path) {
        return Set.of("parquet", "pq").contains(Input.extension(path))
                || path.toString().endsWith(".parquet.gzip")
                || Files.isDirectory(path);
    }

    /** A file is its own only part. */
    static List<PartFile> parts(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(new PartFile(path, Map.of()));
        }
        if (Files.exists(path.resolve("_delta_log")) || Files.exists(path.resolve(".hoodie"))) {
            throw new ModelException(
                    "this is a Delta or Hudi table, whose folder also holds old versions of its rows; export it as plain Parquet");
        }
        List<PartFile> parts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                List<String> steps = new ArrayList<>();
                path.relativize(file).forEach(step -> steps.add(step.toString()));
                if (steps.stream()
                        .noneMatch(step -> step.startsWith(".") || (step.startsWith("_") && !step.contains("=")))) {
                    parts.add(new PartFile(file, partition(steps.subList(0, steps.size() - 1))));
                }
            }
        }
        if (parts.isEmpty()) {
            throw new ModelException("this folder has no Parquet files; name a file, or a folder of Parquet parts");
        }
        return List.copyOf(parts);
    }

    private static Map<String, String> partition(List<String> folders) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String folder : folders) {
            String[] both = folder.split("=", 2);
            if (both.length == 2) {
                values.put(decode(both[0]), both[1].equals(NULL) ? "" : decode(both[1]));
            }
        }
        return values;
    }

    /** Only %XX is an escape: a plus is a plus. */
    private static String decode(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
