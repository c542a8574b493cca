import static java.nio.charset.StandardCharsets.UTF_8;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Simulation;
import dev.howard.analyze.Starts;
import dev.howard.analyze.Structure;
import dev.howard.analyze.Sweep;
import dev.howard.io.Answers;
import dev.howard.io.Models;
import dev.howard.io.Policies;
import dev.howard.io.Tables;
import dev.howard.io.code.Problems;
import dev.howard.io.code.SourceFile;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Model;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.report.Report;
import dev.howard.solve.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The library call behind each job of commands.py, in its folder, with the model loaded and solved beforehand. */
public final class Calls {
    /** A call is repeated until it has taken so long in all, and at least twice. */
    private static final long NANOS = 200_000_000;

    private final String capacity;
    private final Model model = Models.read(Path.of("model.csv"));
    private final Mdp<String, String> mdp = model.mdp();
    private final Solver<String, String> solver = Solver.of(mdp, objective("discounted"));
    private final Answer answer = Answer.of(solver.solve());

    private Calls(String capacity) {
        this.capacity = capacity;
    }

    /** Takes the capacity of the inventory and the names of jobs, and prints the fewest seconds that each took. */
    public static void main(String[] arguments) throws IOException {
        Calls calls = new Calls(arguments[0]);
        for (int k = 1; k < arguments.length; k++) {
            System.out.println(calls.time(arguments[k].split(" ")));
        }
    }

    private double time(String[] job) throws IOException {
        long best = Long.MAX_VALUE;
        for (long runs = 0, spent = 0; runs < 2 || spent < NANOS; runs++) {
            long start = System.nanoTime();
            call(job[0], job[job.length - 1]);
            long nanos = System.nanoTime() - start;
            best = Math.min(best, nanos);
            spent += nanos;
        }
        return best / 1e9;
    }

    private void call(String verb, String object) throws IOException {
        Path file = Path.of(object);
        Path table = Path.of("out.csv");
        switch (verb) {
            case "read" -> {
                if (object.equals("rewards.csv")) {
                    Models.read(Path.of("model.csv"), ReadOptions.DEFAULT.withRewards(object));
                } else {
                    Models.read(file);
                }
            }
            case "build" -> Problems.build(SourceFile.of(file, UTF_8).create(), Map.of("capacity", capacity));
            case "solve" -> Solver.solve(mdp, objective(object));
            case "write" -> Answers.writer(file, Optional.empty()).accept(answer);
            case "evaluate" ->
                solver.evaluate(object.equals("uniform") ? Policy.uniform() : Policies.read(file, mdp, UTF_8));
            case "compare" -> Analyses.compare(answer, Comparison.of(solver, Policy.always("work"), Starts.of(mdp)));
            case "improve" -> solver.improve(Policy.always("work"));
            case "check" -> Structure.of(mdp);
            case "convert" ->
                Models.write(
                        model, Files.createTempDirectory(Path.of("."), "copy").resolve(file));
            case "fit" -> Models.write(Models.fit(Path.of("log.csv"), ReadOptions.DEFAULT, 1), table);
            case "explain" -> Tables.writer(table, Optional.empty()).accept(Analyses.explain(answer));
            case "simulate" -> Simulation.optimal(solver).run(10_000);
            case "sweep" -> {
                Sweep<String, String> sweep = new Sweep<>();
                for (double discount : new double[] {0.5, 0.8, 0.9, 0.95, 0.99}) {
                    sweep.next(Solver.of(mdp, Objective.discounted(discount).minimizing()));
                }
            }
            case "report" -> Report.of("model.csv", answer).replaying().save(Path.of("out.html"));
            default -> throw new IllegalArgumentException(verb);
        }
    }

    private static Objective objective(String criterion) {
        return switch (criterion) {
            case "discounted" -> Objective.discounted(0.95).minimizing();
            case "total" -> Objective.total().until("sold").minimizing();
            case "reach" -> Objective.reach("sold").avoiding("scrapped");
            case "average" -> Objective.average().minimizing();
            case "horizon" -> Objective.total().within(100).minimizing();
            default -> throw new IllegalArgumentException(criterion);
        };
    }
}
