package dev.howard.cli;

import dev.howard.io.Answers;
import dev.howard.io.Tables;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.text.Wording;
import dev.howard.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a result goes, and in which format. */
final class OutputOptions {
    Answers.@Nullable Format format;

    @Nullable
    String file;

    void declare(Options options) {
        options.value(
                "--format F",
                Answers.Format.class,
                "table, csv or json: all rows, in place of the summary and the first ones.",
                given -> format = given);
        options.text(
                "-o --output FILE",
                "Write to a .csv, .tsv, .json, .parquet or .txt file; an answer also to .npz.",
                given -> file = given);
    }

    /** Takes a result. It is made before the work is done, so that a bad name is refused early. */
    @FunctionalInterface
    interface ResultWriter<T> {
        void accept(T result) throws IOException;
    }

    /** Whether the output has room for the value of the start. {@code tables} says whether its text has more than rows. */
    boolean holdsStart(boolean tables) {
        Optional<Answers.Format> chosen = Optional.ofNullable(format);
        boolean text = file == null
                ? format != Answers.Format.CSV
                : Answers.allows(Path.of(file), Answers.Format.TABLE) && format != Answers.Format.CSV;
        return (tables && text)
                || (file == null
                        ? format == null || format == Answers.Format.JSON
                        : Answers.holdsStart(Path.of(file), chosen));
    }

    ResultWriter<Answer> answers(ModelCommand command) throws IOException {
        if (file != null) {
            requireOneFormat(file);
            return Answers.writer(command.claim(file), Optional.ofNullable(format))::accept;
        }
        Answers.Format chosen = format;
        return answer -> {
            boolean rows = answer.property().isEmpty()
                    || !answer.shown().isEmpty()
                    || answer.actionValues().isPresent();
            if (!rows && (chosen == null || chosen == Answers.Format.JSON)) {
                print(command).accept(Findings.of(answer, Map.of(), Map.of(), answer.sheet()));
            } else if (chosen == null) {
                Answers.overview(answer, command.console.out());
            } else {
                Answers.write(answer, chosen, command.console.out());
            }
        };
    }

    ResultWriter<Findings> findings(ModelCommand command) throws IOException {
        if (file == null) {
            return print(command);
        }
        requireOneFormat(file);
        return save(command, file);
    }

    /** The file's ending, if it names a format, counts before {@code --format}. */
    ResultWriter<Findings> save(ModelCommand command, String name) throws IOException {
        return Tables.writer(command.claim(name), Optional.ofNullable(format))::accept;
    }

    private void requireOneFormat(String name) {
        if (format != null && !Answers.allows(Path.of(name), format)) {
            throw new ModelException("the ending of " + name + " names another format than --format "
                    + Wording.name(format) + "; leave --format out, or change the ending");
        }
    }

    ResultWriter<Findings> print(ModelCommand command) {
        Answers.Format chosen = format;
        return chosen == null
                ? findings -> Tables.overview(findings, command.console.out())
                : findings -> Tables.write(findings, chosen, command.console.out());
    }
}
