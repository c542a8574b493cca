package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.base.Numerals;
import dev.howard.io.base.Output;
import dev.howard.io.cassandra.CassandraReader;
import dev.howard.io.checker.CheckerWriter;
import dev.howard.io.checker.DrnReader;
import dev.howard.io.checker.PrismReader;
import dev.howard.io.checker.UmbReader;
import dev.howard.io.data.Fit;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.data.Summary;
import dev.howard.io.json.GymnasiumReader;
import dev.howard.io.npz.NpzModels;
import dev.howard.io.npz.NpzReader;
import dev.howard.io.table.Estimator;
import dev.howard.io.table.ModelSheet;
import dev.howard.io.table.Sheets;
import dev.howard.io.table.StateColumns;
import dev.howard.io.table.TableReader;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads and writes models, in the format that a file's name says. */
public final class Models {
    private Models() {}

    /**
     * Reads a model with the default options.
     *
     * @throws ModelException if the file cannot be read, or holds no valid model
     */
    public static Model read(Path file) {
        return read(file, ReadOptions.DEFAULT);
    }

    /**
     * Reads a model. A file whose ending is not known is taken for delimited text.
     *
     * @throws ModelException if the file cannot be read, or holds no valid model
     */
    public static Model read(Path file, ReadOptions options) {
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            return Input.from(file, () -> {
                try (InputStream pipe = Files.newInputStream(file)) {
                    return read(pipe, options);
                }
            });
        }
        return Input.from(file, () -> dispatch(file, options));
    }

    /**
     * Reads delimited text from a stream, by way of a temporary file.
     *
     * @throws ModelException if it holds no valid model
     */
    public static Model read(InputStream in, ReadOptions options) {
        return Input.spooled(in, file -> dispatch(file, options));
    }

    private static Model dispatch(Path file, ReadOptions options) throws IOException {
        if (Files.isRegularFile(file) && Files.size(file) == 0) {
            throw new ModelException("the file is empty; copy or export it again");
        }
        String extension = Input.extension(file);
        if (options.rewards().isPresent()
                && Set.of("npz", "json", "mdp", "pomdp").contains(extension)) {
            throw new ModelException("this format holds its own rewards; leave --rewards out");
        }
        return switch (extension) {
            case "npz" -> NpzReader.read(file, options);
            case "json" -> GymnasiumReader.read(file, options);
            case "mdp", "pomdp" -> CassandraReader.read(file, options);
            case "tra" -> PrismReader.read(file, options);
            case "drn" -> DrnReader.read(file, options);
            case "umb" -> UmbReader.read(file, options);
            case "xls", "ods" ->
                throw new ModelException("howard does not read this kind of workbook; save it as .xlsx or .csv");
            case "prism", "nm", "pm", "jani", "pexp", "lab", "sta", "srew", "trew" ->
                throw new ModelException("name the model's .tra, .drn or .umb file; PRISM and Storm export those");
            default -> TableReader.read(file, options);
        };
    }

    /**
     * Writes a model, and returns what its format cannot keep.
     *
     * @throws ModelException if the format is not known, or the file cannot be written
     */
    public static List<String> write(Model model, Path file) {
        String extension = Input.extension(file);
        switch (extension) {
            case "csv", "tsv", "parquet" -> Sheets.write(ModelSheet.of(model), file);
            case "npz" -> Output.bytes(file, out -> NpzModels.write(model, out));
            case "tra" -> new CheckerWriter(model).prism(file);
            case "drn" -> Output.text(file, new CheckerWriter(model)::drn);
            case "umb" -> Output.bytes(file, new CheckerWriter(model)::umb);
            default ->
                throw new ModelException(
                        "cannot write " + file + ": end its name in .csv, .tsv, .parquet, .npz, .tra, .drn or .umb");
        }
        boolean table = Sheets.EXTENSIONS.contains(extension);
        boolean checker = !table && !extension.equals("npz");
        Mdp<String, String> mdp = model.mdp();
        List<String> losses = new ArrayList<>();
        if (!table && !mdp.states().equals(Numerals.names(mdp.states()::size))) {
            losses.add("this format numbers the states, in the order in which howard lists them");
        }
        if (!table && mdp.endings() != null) {
            losses.add("terminal transitions now lead to an added state, "
                    + mdp.states().size());
        }
        if (!checker && mdp.labels().stream().anyMatch(label -> !label.equals(Mdp.START))) {
            losses.add("this format keeps no labels");
        }
        List<String> parts = model.variables().names();
        if (!parts.isEmpty() && !(table && StateColumns.replaceNames(model))) {
            losses.add(
                    table
                            ? "the variables " + parts + " have columns, but howard reads only the column state back"
                            : "this format does not keep the variables " + parts);
        }
        if (checker && model.costs()) {
            losses.add("this format does not say that the rewards are costs; solve it with --minimize");
        }
        model.objective()
                .filter(stated -> !(extension.equals("npz") && NpzModels.keeps(stated)))
                .ifPresent(stated -> losses.add("this format does not keep the objective (" + Summary.describe(stated)
                        + "); give it in options when you solve the file"));
        return losses;
    }

    /** Writes an estimated model with its counts, as CSV, TSV or Parquet. */
    public static void write(Fit fit, Path file) {
        if (!Sheets.EXTENSIONS.contains(Input.extension(file))) {
            throw new ModelException("cannot write " + file + ": end its name in .csv, .tsv or .parquet");
        }
        Sheets.write(fit.sheet(), file);
    }

    /**
     * Estimates a model from a table of observed transitions, leaving out the pairs seen fewer than so many times.
     *
     * @throws ModelException if the log cannot be read, or a state is reached and never left without being an exit
     */
    public static Fit fit(Path log, ReadOptions options, long minCount) {
        return Input.from(log, () -> Estimator.fit(log, options, minCount));
    }

    /** Estimates a model from a stream of delimited text. */
    public static Fit fit(InputStream log, ReadOptions options, long minCount) {
        return Input.spooled(log, file -> Estimator.fit(file, options, minCount));
    }
}
