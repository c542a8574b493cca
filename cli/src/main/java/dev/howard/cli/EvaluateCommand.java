package dev.howard.cli;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Visits;
import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.Policies;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.report.Report;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

final class EvaluateCommand extends AnswerCommand {
    boolean compare;
    boolean visits;
    private final SparkOptions spark = new SparkOptions();

    /** Set by {@link #compute}, if more than the values is wanted. */
    private @Nullable Function<Answer, Findings> analysis;

    private @Nullable Findings findings;
    private @Nullable Comparison<String, String> compared;

    EvaluateCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Find the values of a policy.",
                "howard evaluate example:gridworld --policy uniform",
                "howard evaluate pumps.csv --discount 0.95 --policy today.csv --compare");
        super.declare(options);
        options.flag(
                "--compare",
                "Show what it loses against the optimum, and what to change first.",
                given -> compare = given);
        options.flag(
                "--visits", "Show the expected visits to each state, and its long-run share.", given -> visits = given);
        spark.declare(options);
    }

    @Override
    ResultWriter<Answer> writer() throws IOException {
        if (!compare && !visits) {
            return super.writer();
        }
        if (actionValues) {
            throw new ModelException("--action-values goes without --compare and --visits; or use howard explain");
        }
        ResultWriter<Findings> writer = output.findings(this);
        return answer -> writer.accept(Objects.requireNonNull(findings));
    }

    @Override
    Optional<Answer> onSpark() {
        spark.refuse("--compare", compare);
        spark.refuse("--visits", visits);
        spark.refuse("--action-values", actionValues);
        if (!spark.isWanted()) {
            return Optional.empty();
        }
        Policy<String, String> policy =
                settings.policy(file -> Policies.read(file, source.encoding)).orElseThrow(SolverOptions::noPolicy);
        return Optional.of(solving(() -> spark.run(this, policy)));
    }

    @Override
    Result compute(Job job) {
        if (!compare && !visits) {
            return new Result(job.solver().evaluate(job.policy()));
        }
        List<String> from = starts.ofAnalysis(job.model().mdp(), notes);
        if (compare) {
            Comparison<String, String> comparison = Comparison.of(job.solver(), job.policy(), from);
            compared = comparison;
            analysis = answer -> Analyses.compare(answer, comparison);
            return new Result(comparison.current(), comparison.status());
        }
        Solution<String, String> solution = job.solver().evaluate(job.policy());
        analysis = answer -> Analyses.visits(answer, () -> Visits.of(solution, from));
        return new Result(solution);
    }

    @Override
    Answer analyse(Answer answer, Optional<Policy<String, String>> given) {
        if (analysis == null) {
            return super.analyse(answer, given);
        }
        findings = analysis.apply(answer);
        return answer.ending(findings.status(), findings.notes());
    }

    @Override
    boolean showsStart() {
        return findings != null || super.showsStart();
    }

    @Override
    Report page(Answer answer) {
        Report page = findings == null ? super.page(answer) : Report.of(source.title(), answer, findings);
        return compared == null
                ? page
                : page.beside(compared, ModelOptions.withoutFolder(String.valueOf(settings.policy)));
    }
}
