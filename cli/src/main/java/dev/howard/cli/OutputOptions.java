package dev.howard.cli;

import dev.howard.io.Answers;
import dev.howard.io.Tables;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a result goes, and in which format. */
final class OutputOptions {
    @Option(
            names = "--format",
            paramLabel = "F",
            description = "table, csv or json: all rows, in place of the summary and the first ones.")
    Answers.@Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to a .csv, .tsv, .json, .parquet or .txt file; an answer also to .npz.")
    @Nullable
    String file;

    /** Takes a result. It is made before the work is done, so that a bad name is refused early. */
    @FunctionalInterface
    interface Outlet<T> {
        void accept(T result) throws IOException;
    }

    Outlet<Answer> answers(ModelCommand command) throws IOException {
        if (file != null) {
            return Answers.writer(command.claim(file), Optional.ofNullable(format))::accept;
        }
        Answers.Format chosen = format;
        return chosen == null
                ? answer -> Answers.overview(answer, command.console.out())
                : answer -> Answers.write(answer, chosen, command.console.out());
    }

    Outlet<Findings> findings(ModelCommand command) throws IOException {
        return file != null ? Tables.writer(command.claim(file), Optional.ofNullable(format))::accept : print(command);
    }

    Outlet<Findings> print(ModelCommand command) {
        Answers.Format chosen = format;
        return chosen == null
                ? findings -> Tables.overview(findings, command.console.out())
                : findings -> Tables.write(findings, chosen, command.console.out());
    }
}
