package dev.howard.cli;

import dev.howard.cli.OutputOptions.Outlet;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import java.io.IOException;
import java.util.List;

final class ExplainCommand extends AnswerCommand {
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

    /** A file gets all states. Those that were named are shown as well. */
    @Override
    Outlet<Answer> outlet() throws IOException {
        Outlet<Findings> outlet = output.findings(this);
        return answer -> {
            boolean saved = output.file != null;
            outlet.accept(Analyses.explain(saved ? answer.showing(List.of()) : answer));
            if (saved && !shown.isEmpty()) {
                output.print(this).accept(Analyses.explain(answer));
            }
        };
    }
}
