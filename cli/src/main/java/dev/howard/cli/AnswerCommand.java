package dev.howard.cli;

import dev.howard.io.Answers;
import dev.howard.io.data.Answer;
import dev.howard.method.Status;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose result is a solution. */
abstract class AnswerCommand extends ModelCommand {
    @Option(names = "--state", paramLabel = "S", description = "Show this state only. May be repeated.")
    List<String> shown = new ArrayList<>();

    @Option(names = "--action-values", description = "Show q(s,a), the value of each action.")
    boolean actionValues;

    @Option(names = "--format", paramLabel = "F", description = "table (default), csv or json.")
    Answers.@Nullable Format format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to a .csv, .tsv, .json, .npz, .parquet or .txt file.")
    @Nullable
    String output;

    /** The solution to show, the one whose action values explain it, and the ties, if they are known. */
    record Result(
            Solution<String, String> solution,
            Solution<String, String> basis,
            Optional<Function<String, List<String>>> ties) {
        Result(Solution<String, String> solution) {
            this(solution, solution, Optional.empty());
        }
    }

    AnswerCommand(Console console) {
        super(console);
    }

    abstract Result compute(Job job);

    /** The names of all that is read, none of which may be written over. */
    Stream<@Nullable String> inputs() {
        return Stream.concat(source.inputs(), settings.inputs());
    }

    @Override
    public final int run() throws IOException {
        Consumer<Answer> saver =
                output == null ? null : Answers.writer(Destination.of(output, inputs()), Optional.ofNullable(format));
        Map<String, Double> seconds = new LinkedHashMap<>();
        long start = System.nanoTime();
        Job job = load();
        shown.forEach(job.model().mdp()::indexOf);
        seconds.put("load", secondsSince(start));
        start = System.nanoTime();
        Result result = compute(job);
        seconds.put("solve", secondsSince(start));
        Answer answer = new Answer(
                result.solution,
                job.model().variables(),
                shown,
                result.ties,
                actionValues ? Optional.of(result.basis::actionValues) : Optional.empty(),
                seconds);
        if (saver != null) {
            saver.accept(answer);
        } else {
            Answers.write(answer, format == null ? Answers.Format.TABLE : format, console.out());
        }
        Status status = result.solution.status();
        if (status.isComplete()) {
            return 0;
        }
        console.tell("howard: stopped before the tolerance was met ("
                + status.name().toLowerCase(Locale.ROOT).replace('_', ' ') + "); the bounds still hold");
        return Howard.STOPPED_EARLY;
    }
}
