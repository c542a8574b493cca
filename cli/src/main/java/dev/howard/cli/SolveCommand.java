package dev.howard.cli;

import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.Certificates;
import dev.howard.io.Tables;
import dev.howard.io.checkpoint.Checkpoint;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Model;
import dev.howard.io.data.PropertyAnswer;
import dev.howard.io.data.Sheet;
import dev.howard.io.text.Wording;
import dev.howard.language.Specification;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.report.Report;
import dev.howard.solve.Solution;
import dev.howard.solve.Stopped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class SolveCommand extends AnswerCommand {
    @Nullable
    String steps;

    @Nullable
    String checkpointFile;

    @Nullable
    String interval;

    @Nullable
    String certificate;

    private final SparkOptions spark = new SparkOptions();
    private @Nullable Consumer<Sheet> stepsWriter;
    private @Nullable Checkpoint checkpoint;
    private @Nullable Path certificateFile;
    private @Nullable Report page;

    /** Why the certificate could not be written, which must not cost the answer. */
    private @Nullable ModelException unsaved;

    SolveCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Find an optimal policy and its values.",
                "howard solve example:jacks-car-rental --report jack.html",
                "howard solve pumps.csv --discount 0.95 -o policy.csv",
                "howard solve pumps.csv --horizon 24 --save-steps plan.csv",
                "howard solve large.npz --checkpoint large.ckpt --time-limit 2h");
        super.declare(options);
        options.text("--save-steps FILE", "With a horizon, save the policy of every step.", given -> steps = given);
        options.text("--checkpoint FILE", "Save progress here, and go on from it.", given -> checkpointFile = given);
        options.text("--checkpoint-every D", "How soon to save it (default: 30s).", given -> interval = given);
        options.text(
                "--certificate FILE", "Save what proves the answer, for howard verify.", given -> certificate = given);
        spark.declare(options);
    }

    /** A JANI model that is asked nothing answers its own properties. */
    @Override
    int execute() throws IOException {
        if (!source.isLanguage() || spark.isWanted()) {
            return super.execute();
        }
        Specification specification = source.specification(/* rewardsNeeded= */ true);
        List<String> properties = source.language.asked.isEmpty() && !goal.isGiven()
                ? specification.properties()
                : source.language.properties(specification);
        source.language.asked = properties;
        return properties.size() > 1 ? solveSeveral(specification, properties) : super.execute();
    }

    private int solveSeveral(Specification specification, List<String> properties) throws IOException {
        ModelException.require(
                shown.isEmpty()
                        && !actionValues
                        && Stream.of(report, steps, checkpointFile, interval, certificate)
                                .allMatch(Objects::isNull),
                "several properties get one table, with no states, report, steps, checkpoint or certificate; choose one with --property");
        ResultWriter<Findings> writer = output.findings(this);
        long start = System.nanoTime();
        List<Model> models = progress.during("loading", () -> specification.models(properties));
        seconds.put("load", secondsSince(start));
        List<Answer> answers = new ArrayList<>();
        for (Model model : models) {
            Job job = load(() -> model);
            answers.add(judged(job, new Result(solving(job.started()::solve))));
        }
        List<String> all = answers.stream()
                .flatMap(answer -> answer.notes().stream())
                .distinct()
                .toList();
        Findings findings = PropertyAnswer.table(answers, seconds, all);
        writer.accept(findings);
        return conclude(findings.status(), all);
    }

    @Override
    boolean isOptimum(Job job) {
        return true;
    }

    @Override
    ResultWriter<Answer> writer() throws IOException {
        if (interval != null && checkpointFile == null) {
            throw new ModelException("--checkpoint-every goes with --checkpoint FILE");
        }
        if (steps != null && checkpointFile != null) {
            throw new ModelException(
                    "--save-steps needs every step, and --checkpoint skips those that are done; leave out one of them");
        }
        stepsWriter = steps == null ? null : Tables.sheetWriter(claim(steps));
        checkpoint = checkpointFile == null ? null : checkpoint(claim(checkpointFile), Checkpoint.FOR_EVER);
        certificateFile = certificate == null ? null : claim(certificate);
        ResultWriter<Answer> writer = super.writer();
        return answer -> {
            writer.accept(answer);
            if (unsaved != null) {
                console.out().flush();
                throw unsaved;
            }
        };
    }

    @Override
    Optional<Answer> onSpark() {
        spark.refuse("--policy", settings.policy != null);
        spark.refuse("--save-steps", steps != null);
        spark.refuse("--checkpoint", checkpointFile != null);
        spark.refuse("--certificate", certificate != null);
        spark.refuse("--action-values", actionValues);
        return spark.isWanted() ? Optional.of(solving(() -> spark.run(this, null))) : Optional.empty();
    }

    @Override
    Result compute(Job job) {
        if (certificate != null && !job.model().mdp().isStored()) {
            throw new ModelException(
                    "--certificate needs a model that fits in memory; allow a larger heap, or leave it out");
        }
        if (checkpoint != null) {
            if (Files.exists(checkpoint.file())) {
                notes.add("the solve goes on from the checkpoint "
                        + checkpoint.file().getFileName()
                        + (settings.policy == null && settings.values == null
                                ? ""
                                : ", and not from --policy or --values"));
            }
            return new Result(checkpoint(checkpoint.file(), deadline().left())
                    .solve(job.model().mdp(), job.objective(), job.started()));
        }
        if (stepsWriter == null) {
            return new Result(job.started().solve());
        }
        List<Solution<String, String>> solved = new ArrayList<>();
        stepsWriter.accept(
                job.objective().isSoft()
                        ? Analyses.softSteps(job.started(), job.model().mdp(), solved::add)
                        : Analyses.steps(job.started(), job.model().mdp().states(), solved::add));
        Solution<String, String> solution = solved.get(0);
        int done = solution.rounds().size();
        if (done < job.objective().horizon().orElseThrow()) {
            notes.add("the file of steps has only the last " + Wording.count(done, "step") + ", which were finished");
        }
        return new Result(solution);
    }

    /** Whoever stopped a run does not want to wait for another, and the textbook's method needs a stored model. */
    @Override
    Answer analyse(Answer solved, Optional<Policy<String, String>> given) {
        Answer answer = super.analyse(certified(solved), given);
        if (report == null
                || !answer.status().isComplete()
                || !answer.solution().mdp().isStored()) {
            return answer;
        }
        Report plain = super.page(answer);
        page = given.map(plain::replaying).orElseGet(plain::replaying);
        return page.stop()
                .map(why -> answer.without("the later rounds of the report's slider", why))
                .orElse(answer);
    }

    private Answer certified(Answer answer) {
        try {
            if (certificateFile != null) {
                Certificates.write(answer.solution(), certificateFile);
            }
        } catch (Stopped stopped) {
            return answer.without("the certificate", stopped.status());
        } catch (ModelException e) {
            unsaved = e;
        }
        return answer;
    }

    @Override
    Report page(Answer answer) {
        return page == null ? super.page(answer) : page;
    }

    private Checkpoint checkpoint(Path file, Duration timeLimit) {
        return new Checkpoint(
                file,
                source.title(),
                interval == null ? Checkpoint.INTERVAL : SolverOptions.duration("--checkpoint-every", interval),
                timeLimit,
                Objects.requireNonNullElse(settings.maxRounds, Long.MAX_VALUE));
    }
}
