package dev.howard.cli;

import dev.howard.cli.OutputOptions.Outlet;
import dev.howard.io.data.Answer;
import dev.howard.method.Status;
import dev.howard.report.Report;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command whose result is a solution. */
abstract class AnswerCommand extends ModelCommand {
    List<String> shown = new ArrayList<>();
    boolean actionValues;
    final OutputOptions output = new OutputOptions();

    @Nullable
    String report;

    /** The solution to show, the one whose action values explain it, the ties if known, and how the work ended. */
    record Result(
            Solution<String, String> solution,
            Solution<String, String> basis,
            Optional<Function<String, List<String>>> ties,
            Status status) {
        Result(Solution<String, String> solution) {
            this(solution, solution.status());
        }

        Result(Solution<String, String> solution, Status status) {
            this(solution, solution, Optional.empty(), status);
        }
    }

    AnswerCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        super.declare(options);
        options.list("--state S", "Show this state only. May be repeated.", given -> shown = given);
        options.flag("--action-values", "Show q(s,a), the value of each action.", given -> actionValues = given);
        output.declare(options);
        options.text("--report FILE.html", "Also write a page with charts and tables.", given -> report = given);
    }

    abstract Result compute(Job job);

    /** Checks the files to be written, and returns what writes the answer. */
    Outlet<Answer> outlet() throws IOException {
        return output.answers(this);
    }

    /** The page about an answer. */
    Report page(Job job, Answer answer) {
        return Report.of(source.title(), answer);
    }

    @Override
    public final int run() throws IOException {
        Outlet<Answer> outlet = outlet();
        Path pageFile = report == null ? null : claim(report);
        Map<String, Double> seconds = new LinkedHashMap<>();
        long start = System.nanoTime();
        Job job = load();
        shown.forEach(job.model().mdp()::indexOf);
        seconds.put("load", secondsSince(start));
        start = System.nanoTime();
        Result result = solving(() -> compute(job));
        seconds.put("solve", secondsSince(start));
        Answer answer = new Answer(
                result.solution,
                job.model().variables(),
                shown,
                result.ties,
                actionValues ? Optional.of(result.basis::actionValues) : Optional.empty(),
                seconds);
        // Neither may be lost to the other's failure, such as a full disk or a pipe that head has closed.
        try {
            outlet.accept(answer);
            console.out().flush();
        } finally {
            if (pageFile != null) {
                page(job, answer).save(pageFile);
            }
        }
        return conclude(result.status);
    }
}
