package dev.howard.io;

import dev.howard.io.base.FileSignatures;
import dev.howard.io.base.Input;
import dev.howard.io.base.Output;
import dev.howard.io.cassandra.CassandraReader;
import dev.howard.io.checker.CheckerWriter;
import dev.howard.io.checker.DrnReader;
import dev.howard.io.checker.PrismReader;
import dev.howard.io.checker.UmbReader;
import dev.howard.io.data.Fit;
import dev.howard.io.data.Goal;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.io.json.GymnasiumReader;
import dev.howard.io.matlab.MatReader;
import dev.howard.io.npz.NpzModels;
import dev.howard.io.npz.NpzReader;
import dev.howard.io.table.Estimator;
import dev.howard.io.table.ModelSheet;
import dev.howard.io.table.Sheets;
import dev.howard.io.table.TableReader;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.store.GivenRows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
        ModelFormat format = ModelFormat.of(file);
        format.check(options);
        Model model = switch (Input.extension(file)) {
            case "xls", "xlsb", "ods", "numbers" ->
                throw new ModelException("howard does not read this kind of workbook; save it as .xlsx or .csv");
            case "prism", "nm", "pm", "sm", "jani" ->
                throw new ModelException(
                        "this model must be explored first; in Java read it with dev.howard.language.Specification, and for Spark convert it");
            case "pexp", "lab", "sta", "srew", "trew", "rew" ->
                throw new ModelException("name the model's .tra, .drn or .umb file; PRISM and Storm export those");
            default ->
                FileSignatures.explaining(file, () -> withStructures(read(file, format, options), file, options));
        };
        double discount = model.objective().map(Objective::discount).orElse(1.0);
        return model.noting(Goal.note("the file's", discount).stream().toList());
    }

    /** A model checker's file is read once more for each reward structure that is to be kept under its name. */
    private static Model withStructures(Model model, Path file, ReadOptions options) throws IOException {
        Mdp<String, String> mdp = model.mdp();
        for (String name : options.namedRewards()) {
            if (model.rewards().structures().contains(name)) {
                Mdp<String, String> other = read(file, ModelFormat.of(file), options.withRewards(name))
                        .mdp();
                mdp = mdp.withNamedRewards(name, other::reward);
            } else if (!mdp.rewardNames().contains(name)) {
                throw model.lacking(name);
            }
        }

        return model.with(mdp);
    }

    private static Model read(Path file, ModelFormat format, ReadOptions options) throws IOException {
        return switch (format) {
            case TEXT, PARQUET, WORKBOOK -> TableReader.read(file, options);
            case NUMPY -> NpzReader.read(file, options);
            case MATLAB -> MatReader.read(file, options);
            case GYMNASIUM -> GymnasiumReader.read(file, options);
            case CASSANDRA -> CassandraReader.read(file, options);
            case EXPLICIT -> PrismReader.read(file, options);
            case DRN -> DrnReader.read(file, options);
            case UMB -> UmbReader.read(file, options);
        };
    }

    /**
     * Writes a model, and returns what its format cannot keep.
     *
     * @throws ModelException if the format is not known, or the file cannot be written
     */
    public static List<String> write(Model model, Path file) {
        String extension = Input.extension(file);
        if (GivenRows.areDetailed(model.mdp()) && !Sheets.EXTENSIONS.contains(extension)) {
            throw new ModelException(
                    "cannot write " + file
                            + ": only a table keeps durations, rates, discounts, steps or intervals; end its name in .csv, .tsv or .parquet");
        }
        List<String> losses = new ArrayList<>();
        switch (extension) {
            case "csv", "tsv", "parquet", "pq" -> Sheets.write(ModelSheet.of(model), file);
            case "npz" -> Output.bytes(file, out -> NpzModels.write(model, out));
            case "tra" -> losses.addAll(CheckerWriter.prism(model, file));
            case "drn" -> losses.addAll(CheckerWriter.drn(model, file));
            case "umb" -> losses.addAll(CheckerWriter.umb(model, file));
            default ->
                throw new ModelException(
                        "cannot write " + file + ": end its name in .csv, .tsv, .parquet, .npz, .tra, .drn or .umb");
        }
        losses.addAll(FormatLimits.of(model, ModelFormat.of(file)));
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
     * Estimates a model from a table of observed transitions or visits, leaving out the pairs seen fewer than so many times.
     *
     * @throws ModelException if the log cannot be read, or a state is reached and never left without being an exit
     */
    public static Fit fit(Path log, ReadOptions options, long minCount) {
        return Input.from(log, () -> estimate(log, options, minCount));
    }

    /** Estimates a model from a stream of delimited text. */
    public static Fit fit(InputStream log, ReadOptions options, long minCount) {
        return Input.spooled(log, file -> estimate(file, options, minCount));
    }

    private static Fit estimate(Path log, ReadOptions options, long minCount) throws IOException {
        ModelFormat format = ModelFormat.of(log);
        if (!format.isTable()) {
            throw new ModelException("a log is a table: delimited text, Parquet or a workbook");
        }
        format.check(options);
        return Estimator.fit(log, options, minCount);
    }
}
