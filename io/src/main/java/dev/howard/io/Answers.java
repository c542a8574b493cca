package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.io.data.Answer;
import dev.howard.io.json.JsonAnswers;
import dev.howard.io.npz.NpzAnswers;
import dev.howard.io.table.Csv;
import dev.howard.io.table.Sheets;
import dev.howard.io.table.TerminalText;
import dev.howard.io.table.TextTable;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes answers. */
public final class Answers {
    private Answers() {}

    /** The formats of text. */
    public enum Format {
        /** Aligned columns, rounded for people. */
        TABLE,
        /** Every digit, safe to open in a spreadsheet. */
        CSV,
        /** Every digit, with the status and the rounds. */
        JSON
    }

    /** The text without control characters, which a terminal would obey. */
    public static String printable(String text) {
        return TextTable.printable(text);
    }

    /** Writes text. */
    public static void write(Answer answer, Format format, Writer out) throws IOException {
        switch (format) {
            case TABLE -> TextTable.write(answer.sheet(), out);
            case CSV -> Csv.write(answer.sheet(), out, ',');
            case JSON -> JsonAnswers.write(answer, out);
        }
    }

    /**
     * Says how to write a file, so that a wrong name can be refused before there is an answer. The file is replaced all
     * at once.
     *
     * @param fallback for a file whose ending says nothing
     * @throws ModelException if the format is not known
     */
    public static Consumer<Answer> writer(Path file, Optional<Format> fallback) {
        String extension = Input.extension(file);
        if (extension.equals("npz")) {
            return answer -> Output.bytes(file, out -> NpzAnswers.write(answer, out));
        }
        if (Sheets.EXTENSIONS.contains(extension)) {
            return answer -> Sheets.write(answer.sheet(), file);
        }
        Format format = textFormat(file, fallback, ".csv, .tsv, .json, .npz, .parquet or .txt");
        return answer -> Output.text(file, out -> write(answer, format, out));
    }

    /** Whether a file would be written in a format: its ending names that one, or leaves the format open. */
    public static boolean allows(Path file, Format format) {
        String extension = Input.extension(file);
        boolean fixed = extension.equals("json") || extension.equals("npz") || Sheets.EXTENSIONS.contains(extension);
        return !fixed || extension.equalsIgnoreCase(format.name());
    }

    /** Whether a file would hold more than a table: the value of the start, among other things. */
    public static boolean holdsStart(Path file, Optional<Format> fallback) {
        String extension = Input.extension(file);
        return extension.equals("npz")
                || extension.equals("json")
                || (allows(file, Format.JSON) && fallback.equals(Optional.of(Format.JSON)));
    }

    /** Writes what fits a terminal: a summary, a map of the policy if there is one, and the first rows. */
    public static void overview(Answer answer, Writer out) throws IOException {
        TerminalText.write(answer, out);
    }

    static Format textFormat(Path file, Optional<Format> fallback, String endings) {
        String extension = Input.extension(file);
        return extension.equals("json")
                ? Format.JSON
                : fallback.or(() -> Optional.of(Format.TABLE).filter(table -> extension.equals("txt")))
                        .orElseThrow(() -> new ModelException(
                                "cannot write " + file + ": end its name in " + endings + ", or give --format"));
    }
}
