package dev.howard.cli;

import dev.howard.analyze.Returns;
import dev.howard.analyze.Simulation;
import dev.howard.cli.OutputOptions.ResultWriter;
import dev.howard.io.Tables;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Stopped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class SimulateCommand extends ModelCommand {
    private static final int DEFAULT_RUNS_KEPT = 100;

    @Nullable
    Integer runs;

    long seed;

    @Nullable
    Integer steps;

    @Nullable
    String trajectories;

    @Nullable
    Integer keep;

    final OutputOptions output = new OutputOptions();

    SimulateCommand(Console console) {
        super(console);
    }

    @Override
    public void declare(Options options) {
        options.describe(
                "Run the optimal policy, or a given one, many times, and show the spread of its returns.",
                "howard simulate example:gambler --start 50 --runs 100000",
                "howard simulate pumps.csv --discount 0.95 --policy today.csv \\",
                "    --trajectories runs.csv");
        super.declare(options);
        starts.declare(options);
        options.value(
                "--runs N",
                Integer.class,
                "How many runs to make (default: 10000, or fewer long ones).",
                given -> runs = given);
        options.value("--seed N", Long.class, "The same seed gives the same runs (default: 0).", given -> seed = given);
        options.value(
                "--steps N",
                Integer.class,
                "The most steps in a run (default: by the objective).",
                given -> steps = given);
        options.text("--trajectories FILE", "Save each step of the first runs.", given -> trajectories = given);
        options.value("--keep N", Integer.class, "How many runs to save there (default: 100).", given -> keep = given);
        output.declare(options);
    }

    @Override
    int execute() throws IOException {
        if (keep != null && trajectories == null) {
            throw new ModelException("--keep goes with --trajectories FILE");
        }
        int most = Objects.requireNonNullElse(runs, Simulation.USUAL_RUNS);
        if (most < 1 || (keep != null && keep < 1)) {
            throw new ModelException((most < 1 ? "--runs" : "--keep") + " must be 1 or more");
        }
        ResultWriter<Findings> writer = output.findings(this);
        Consumer<Sheet> saver = trajectories == null ? sheet -> {} : Tables.sheetWriter(claim(trajectories));
        Job job = load();
        job.model().requireAnswerAt(starts.given(job.model().mdp()));
        Simulation<String, String> simulation = solving(() -> prepare(job));
        if (keep != null && keep > most) {
            notes.add("--keep asks for more runs than are made, so all " + most + " are saved");
        }
        List<Stopped> stops = new ArrayList<>();
        long start = System.nanoTime();
        Returns returns = working("simulating", () -> {
            saver.accept(Analyses.trajectories(
                    simulation, Math.min(Objects.requireNonNullElse(keep, DEFAULT_RUNS_KEPT), most), stops::add));
            Simulation<String, String> watched = simulation.watch(count -> progress.note(count, "run"));
            return runs == null ? watched.run() : watched.run(runs);
        });
        seconds.put("simulate", secondsSince(start));
        Answer answer = new Answer(
                simulation.solution(),
                job.model().variables(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                seconds,
                starts.given(job.model().mdp()),
                notes.list(),
                returns.status());
        for (Stopped stopped : stops) {
            answer = answer.without("the later steps and runs of the trajectories", stopped.status());
        }
        Findings findings = Analyses.simulate(Analyses.notingRuns(answer, returns, most), simulation, returns);
        writer.accept(findings);
        return conclude(findings.status(), findings.notes());
    }

    private Simulation<String, String> prepare(Job job) {
        Mdp<String, String> mdp = job.model().mdp();
        List<String> from = starts.ofAnalysis(mdp, notes);
        Simulation<String, String> simulation = job.given()
                .map(policy -> Simulation.of(job.solver(), policy))
                .orElseGet(() -> Simulation.optimal(job.solver()))
                .from(from)
                .seed(seed);
        return steps == null ? simulation : simulation.steps(steps);
    }
}
