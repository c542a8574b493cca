package dev.howard.io.base;

import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from its first bytes what a file is, to say why it could not be read as what its name claims. */
public final class FileSignatures {
    private static final int MAX_BYTES_READ = 512;
    private static final String EXPORT = "save the table as .csv or .parquet";
    private static final String NEWER_MATLAB = "save it with save -v7";

    private FileSignatures() {}

    /** A kind of file: how it starts, the endings under which howard reads it, and what to do otherwise. */
    private record Signature(String start, String name, Set<String> endings, String remedy) {
        Signature(String start, String name, String remedy) {
            this(start, name, Set.of(), remedy);
        }
    }

    /** Runs a reading. If that fails on a file of another kind than its ending says, the fault names the kind. */
    public static <T> T explaining(Path file, Input.Reading<T> reading) throws IOException {
        try {
            return reading.read();
        } catch (IOException | UncheckedIOException | ModelException e) {
            Optional<String> mismatch = mismatch(file);
            if (mismatch.isPresent()) {
                throw new ModelException(mismatch.get(), e);
            }
            throw e;
        }
    }

    private static Optional<String> mismatch(Path file) {
        String start;
        try (InputStream in = Input.bytes(file)) {
            start = new String(in.readNBytes(MAX_BYTES_READ), StandardCharsets.ISO_8859_1);
        } catch (IOException unreadable) {
            return Optional.empty();
        }
        String ending = file.toString().endsWith(".parquet.gzip") ? "parquet" : Input.extension(file);
        List<Signature> kinds = kinds();
        Optional<Signature> found = kinds.stream()
                .filter(kind -> Pattern.compile(kind.start, Pattern.DOTALL)
                        .matcher(start)
                        .lookingAt())
                .findFirst();
        if (found.isPresent()) {
            return found.filter(kind -> !kind.endings.contains(ending))
                    .map(kind -> "this is " + kind.name + "; " + kind.remedy);
        }
        // UTF-16 has zeros too, but never two in a row, nor other control characters among plain letters.
        boolean binary = Pattern.compile("\\x00\\x00|[\\x01-\\x08\\x0E-\\x19]")
                        .matcher(start)
                        .find()
                && !start.matches("(?s)(\\xFF\\xFE|\\xFE\\xFF).*");
        return kinds.stream()
                .filter(kind -> kind.endings.contains(ending) && !ending.equals("drn"))
                .findFirst()
                .map(kind -> Optional.of(
                        binary
                                ? "this is no ." + ending + " file, or it is damaged; save it again"
                                : "this is text, not a ." + ending + " file; if it is a table, end its name in .csv"))
                .orElseGet(() -> binary
                        ? Optional.of("this is a binary file of a kind that howard does not know, not text; " + EXPORT)
                        : Optional.empty());
    }

    /** Made on demand, since a run that succeeds has no use for them. */
    private static List<Signature> kinds() {
        return List.of(
                new Signature(
                        "PK\\x03\\x04.{26}mimetypeapplication/vnd\\.oasis", "an OpenDocument file", "save it as .xlsx"),
                new Signature("PK\\x03\\x04.{26}[\\w./ -]+\\.npy", "a NumPy archive", Set.of("npz"), named(".npz")),
                new Signature(
                        "PK\\x03\\x04.{26}(\\[Content_Types]|_rels/|xl/|docProps/)",
                        "an Office file, such as an Excel workbook",
                        Set.of("xlsx", "xlsm"),
                        named(".xlsx")),
                new Signature("PK\\x03\\x04", "a zip archive", Set.of("npz", "xlsx", "xlsm"), "unpack it"),
                new Signature("PAR1", "a Parquet file", Set.of("parquet", "pq"), named(".parquet")),
                new Signature("MATLAB 7\\.3", "a MATLAB file of version 7.3, which is HDF5", NEWER_MATLAB),
                new Signature("MATLAB 5", "a MATLAB file", Set.of("mat"), named(".mat")),
                new Signature("# Created by Octave|Octave-1-", "a file in Octave's own format", NEWER_MATLAB),
                new Signature(
                        ".{257}ustar",
                        "a tar archive",
                        Set.of("umb", "drn"),
                        "unpack it or, if it is UMB, end its name in .umb"),
                new Signature(
                        "\\xD0\\xCF\\x11\\xE0",
                        "an old .xls workbook, or one with a password",
                        "save it as .xlsx, without a password"),
                new Signature("\\x93NUMPY", "a single NumPy array", "save P and R together with numpy.savez"),
                new Signature(
                        "\\x80[\\x02-\\x05]", "a Python pickle, which is never loaded", EXPORT + ", or arrays as .npz"),
                new Signature("\\x89HDF", "an HDF5 file", EXPORT + ", or arrays as .npz"),
                new Signature("ARROW1|FEA1", "an Arrow or Feather file", EXPORT),
                new Signature("SQLite format 3", "an SQLite database", EXPORT),
                new Signature("RD[XAB]\\d\\n|X\\n\\x00", "an R data file", "save the table with write.csv"),
                new Signature("<stata_dta>", "a Stata file", EXPORT),
                new Signature("%PDF-", "a PDF document", EXPORT),
                new Signature("\\x89PNG", "a PNG image", EXPORT),
                new Signature("\\xFF\\xD8\\xFF", "a JPEG image", EXPORT),
                new Signature("BZh\\d1AY", "a file packed with bzip2", "unpack it, or pack it with gzip or xz"),
                new Signature(
                        "\\x28\\xB5\\x2F\\xFD", "a file packed with zstd", "unpack it, or pack it with gzip or xz"),
                new Signature("7z\\xBC\\xAF", "a 7-Zip archive", "unpack it"),
                new Signature("version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
                new Signature("(?i)\\s*<(!doctype html|html)", "a web page", "download the raw file, or " + EXPORT));
    }

    private static String named(String ending) {
        return "howard reads one from a file whose name ends in " + ending;
    }
}
