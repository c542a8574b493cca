package dev.howard.io;

import dev.howard.io.Answers.Format;
import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.io.json.Json;
import dev.howard.io.table.Csv;
import dev.howard.io.table.Sheets;
import dev.howard.io.table.TerminalText;
import dev.howard.io.text.Wording;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Writes what analyses found. Files are replaced all at once, and a wrong name is refused before there is anything to write. */
public final class Tables {
    private Tables() {}

    /** Writes text: all facts and tables, or as CSV the main rows. */
    public static void write(Findings findings, Format format, Writer out) throws IOException {
        switch (format) {
            case TABLE -> TerminalText.writeWhole(findings, out);
            case CSV -> Csv.write(findings.rows(), out, ',');
            case JSON -> Json.write(members(findings), out);
        }
    }

    /** Writes the facts and the first rows of each table. */
    public static void overview(Findings findings, Writer out) throws IOException {
        TerminalText.write(findings, out);
    }

    /**
     * Says how to write findings to a file.
     *
     * @param fallback for a file whose ending says nothing
     * @throws ModelException if the format is not known
     */
    public static Consumer<Findings> writer(Path file, Optional<Format> fallback) {
        if (Sheets.EXTENSIONS.contains(Input.extension(file))) {
            return findings -> Sheets.write(findings.rows(), file);
        }
        Format format = Answers.textFormat(file, fallback, ".csv, .tsv, .json, .parquet or .txt");
        return findings -> Output.text(file, out -> write(findings, format, out));
    }

    /**
     * Says how to write one table to a file. It asks for the rows once.
     *
     * @throws ModelException if the format is not known
     */
    public static Consumer<Sheet> sheetWriter(Path file) {
        if (!Sheets.EXTENSIONS.contains(Input.extension(file))) {
            throw new ModelException("cannot write " + file + ": end its name in .csv, .tsv or .parquet");
        }
        return sheet -> Sheets.write(sheet, file);
    }

    private static Map<String, Object> members(Findings findings) {
        Map<String, Object> members = new LinkedHashMap<>(findings.fields());
        findings.tables().forEach((name, sheet) -> {
            Json.Items items = sink -> sheet.items().forEach(sink::accept);
            members.put(Wording.key(name), items);
        });
        return members;
    }
}
