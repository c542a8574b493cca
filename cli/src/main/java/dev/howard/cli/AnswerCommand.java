package dev.howard.cli;

import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Summary;
import dev.howard.io.data.Variables;
import dev.howard.method.Status;
import dev.howard.model.Policy;
import dev.howard.report.Report;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A command whose result is a solution. */
abstract class AnswerCommand extends ModelCommand {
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
        starts.declare(options);
        options.list(
                "--state S",
                "Show this state only, or those of a label or an expression. May be repeated.",
                given -> shown = given);
        options.flag("--action-values", "Show q(s,a), the value of each action.", given -> actionValues = given);
        output.declare(options);
        options.text("--report FILE.html", "Also write a page with charts and tables.", given -> report = given);
    }

    abstract Result compute(Job job);

    /** Checks the files to be written, and returns what writes the answer. */
    ResultWriter<Answer> writer() throws IOException {
        return output.answers(this);
    }

    /** Does the work that follows the solve. {@code given} is the policy that the user gave. */
    Answer analyse(Answer answer, Optional<Policy<String, String>> given) {
        return answer.completed();
    }

    /** The page about an answer that has been analysed. */
    Report page(Answer answer) {
        return Report.of(source.title(), answer);
    }

    /** Whether the output shows what {@code --start} changes. */
    boolean showsStart() {
        return output.holdsStart(false);
    }

    /** The answer from Spark, if the command has the option and was given it. */
    Optional<Answer> onSpark() {
        return Optional.empty();
    }

    @Override
    int execute() throws IOException {
        ResultWriter<Answer> writer = writer();
        Path pageFile = report == null ? null : claim(report);
        Optional<Answer> remote = onSpark();
        if (remote.isPresent()) {
            Answer found = remote.get();
            shown.forEach(found.solution().mdp()::indexOf);
            Result result = new Result(found.solution());
            found.notes().forEach(notes::add);
            noteDiscount();
            seconds.clear();
            seconds.putAll(found.seconds());
            return deliver(answer(result, found.variables()), Optional.empty(), writer, pageFile);
        }
        Job job = load();
        shown = shownIn(job.model().mdp());
        shown.forEach(job.model().mdp()::indexOf);
        starts.given(job.model().mdp());
        Result result = solving(() -> compute(job));
        return deliver(judged(job, result), job.given(), writer, pageFile);
    }

    /** Whether the solution is the optimum, and not the values of some policy. */
    boolean isOptimum(Job job) {
        return false;
    }

    /** With the answer to the model's property, if it has one. */
    final Answer judged(Job job, Result result) {
        Answer answer = answer(result, job.model().variables());
        return job.model()
                .question()
                .map(question -> solving(() -> question.judge(answer, job.solver(), isOptimum(job))))
                .orElse(answer);
    }

    private Answer answer(Result result, Variables variables) {
        return new Answer(
                result.solution,
                variables,
                shown,
                result.ties,
                actionValues ? Optional.of(result.basis::actionValues) : Optional.empty(),
                seconds,
                starts.given(result.solution.mdp()),
                notes.list(),
                result.status);
    }

    private int deliver(
            Answer solved, Optional<Policy<String, String>> given, ResultWriter<Answer> writer, @Nullable Path pageFile)
            throws IOException {
        Answer answer = working("analysing", () -> analyse(solved.withDoubt(), given));
        // Neither may be lost to the other's failure, such as a full disk or a pipe that head has closed.
        try {
            writer.accept(answer);
            console.out().flush();
        } finally {
            if (pageFile != null) {
                page(answer).save(pageFile);
            }
        }
        if (answer.property().isPresent() && !showsStart()) {
            console.tell("answer: " + Summary.describe(answer.property().get()));
        } else if (!starts.named.isEmpty() && !showsStart()) {
            console.tell("start: " + Summary.describe(answer.start()));
        }
        if (!showsStart()) {
            answer.doubt().ifPresent(doubt -> console.tell("95% range: " + Summary.describe(doubt)));
            answer.solution().constraints().forEach(each -> console.tell(each.limit() + ": " + Summary.describe(each)));
        }
        return conclude(answer.status(), answer.notes());
    }
}
