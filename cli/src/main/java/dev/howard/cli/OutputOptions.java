package dev.howard.cli;

import dev.howard.io.Answers;
import dev.howard.io.Tables;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import java.io.IOException;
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
