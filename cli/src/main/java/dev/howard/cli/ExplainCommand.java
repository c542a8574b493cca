package dev.howard.cli;

import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.report.Report;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

final class ExplainCommand extends AnswerCommand {
    private @Nullable Findings findings;

    /** Those of the states that were named, if a file gets all states. */
    private @Nullable Findings named;

    ExplainCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Show what each action is worth and gives up, under the optimal policy or a given one.",
                "howard explain example:gambler --state 50",
                "howard explain pumps.csv --discount 0.95 -o q.csv");
        super.declare(options);
    }

    @Override
    Result compute(Job job) {
        return new Result(job.given().map(job.solver()::evaluate).orElseGet(job.solver()::solve));
    }

    @Override
    boolean isOptimum(Job job) {
        return job.given().isEmpty();
    }

    @Override
    Answer analyse(Answer answer, Optional<Policy<String, String>> given) {
        Findings last = Analyses.explain(output.file != null ? answer.showing(List.of()) : answer);
        findings = last;
        if (savesAndShows()) {
            last = Analyses.explain(answer);
            named = last;
        }
        return answer.ending(last.status(), last.notes());
    }

    /** A file gets all states. Those that were named are shown as well, in the format that was asked for. */
    @Override
    ResultWriter<Answer> writer() throws IOException {
        if (actionValues) {
            throw new ModelException("explain always shows the action values; leave out --action-values");
        }
        ResultWriter<Findings> writer =
                savesAndShows() ? output.save(this, Objects.requireNonNull(output.file)) : output.findings(this);
        return answer -> {
            writer.accept(Objects.requireNonNull(findings));
            if (named != null) {
                output.print(this).accept(named);
            }
        };
    }

    @Override
    boolean showsStart() {
        return output.holdsStart(true);
    }

    @Override
    Report page(Answer answer) {
        return Report.of(source.title(), answer, Objects.requireNonNull(findings));
    }

    private boolean savesAndShows() {
        return output.file != null && !shown.isEmpty();
    }
}
