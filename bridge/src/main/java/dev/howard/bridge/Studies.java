package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Frontier;
import dev.howard.analyze.Returns;
import dev.howard.analyze.Simulation;
import dev.howard.analyze.Sweep;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.FrontierFindings;
import dev.howard.io.data.Summary;
import dev.howard.io.data.SweepLog;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Direction;
import dev.howard.report.FrontierPlot;
import dev.howard.report.FrontierReport;
import dev.howard.report.Report;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The commands that solve, and then find out more: {@code evaluate --compare}, {@code simulate} and {@code sweep}. */
final class Studies {
    private Studies() {}

    static Reply compare(Request request) throws IOException {
        Solving solving = new Solving(request);
        Comparison<String, String> comparison =
                Comparison.of(solving.withDeadline(solving.solver()), solving.policy(), solving.starts());
        Answer current = solving.answer(comparison.current());
        Answer judged = current.ending(comparison.status(), current.notes());
        Findings findings = Analyses.compare(judged, comparison);
        if (request.has("report")) {
            Report.of("Comparison", judged, findings).save(request.path("report"));
        }
        Reply reply = Replies.wholeSolution(Replies.findings(new Reply(), findings), "current.", current);
        return Replies.wholeSolution(reply, "optimum.", solving.answer(comparison.optimum()));
    }

    static Reply simulate(Request request) throws IOException {
        Solving solving = new Solving(request);
        int runs = request.has("runs") ? request.count("runs") : Simulation.USUAL_RUNS;
        int keep = request.count("keep");
        require(keep >= 0 && keep <= Math.max(runs, 0), "keep must be from 0 to the number of runs");
        Solver<String, String> solver = solving.withDeadline(solving.solver());
        Simulation<String, String> simulation = (request.has("policy")
                        ? Simulation.of(solver, solving.policy())
                        : Simulation.optimal(solver))
                .from(solving.starts())
                .seed(request.whole("seed"));
        simulation = request.has("steps") ? simulation.steps(request.count("steps")) : simulation;

        Reply reply = Replies.table(new Reply(), "trajectories", Analyses.trajectories(simulation, keep, _ -> {}));
        Returns returns = request.has("runs") ? simulation.run(runs) : simulation.run();
        Answer answer = solving.answer(simulation.solution());
        Answer noted = Analyses.notingRuns(answer.ending(returns.status(), answer.notes()), returns, runs);
        Replies.findings(reply, Analyses.simulate(noted, simulation, returns));
        return Replies.wholeSolution(reply, "solution.", answer);
    }

    static Reply frontier(Request request) throws IOException {
        Solving solving = new Solving(request);
        String against = request.text("against");
        Direction direction = request.flag("maximize_against") ? Direction.MAXIMIZE : Direction.MINIMIZE;
        Frontier<String, String> frontier;
        try {
            frontier = Frontier.of(
                    solving.withDeadline(solving.solver()),
                    against,
                    direction,
                    solving.givenStarts(),
                    request.count("points"));
        } catch (Stopped stopped) {
            throw new ModelException(
                    "the work " + Summary.describe(stopped.status()) + " before it had any policy; allow more",
                    stopped);
        }
        if (request.has("plot")) {
            FrontierPlot.save(frontier, "value", against, request.path("plot"));
        }
        Reply reply = new Reply();
        List<Answer> answers = frontier.points().stream()
                .map(point -> solving.answer(point.solution()))
                .toList();
        for (int k = 0; k < answers.size(); k++) {
            Replies.wholeSolution(reply, k + ".", answers.get(k));
        }
        Findings findings = FrontierFindings.of(
                frontier, against, direction, Map.of(), answers.getFirst().notes());
        if (request.has("report")) {
            new FrontierReport("Frontier", frontier, findings, "value", against).save(request.path("report"));
        }
        return Replies.findings(reply, findings);
    }

    /** One setting of a sweep. The first request keeps the sweep, and the last is answered with its findings too. */
    static Reply sweep(Request request) throws IOException {
        OpenSweep open = request.has("sweep")
                ? request.kept("sweep", OpenSweep.class)
                : new OpenSweep(request.text("parameter"));
        Solving solving = new Solving(request);
        Sweep.Point<String, String> point = open.sweep.next(solving.timed(solving.solver()));
        Answer answer = solving.answer(point.solution());
        open.log.add(request.text("setting"), point, solving.givenStarts());
        open.notes.addAll(answer.notes());
        open.worst = point.status().isComplete() ? open.worst : point.status();

        Reply reply = Replies.wholeSolution(new Reply().keeping(open), "solution.", answer);
        return request.flag("last")
                ? Replies.findings(reply, open.log.findings(open.worst, Map.of(), List.copyOf(open.notes)))
                : reply;
    }

    private static final class OpenSweep {
        final Sweep<String, String> sweep = new Sweep<>();
        final SweepLog log;
        final Set<String> notes = new LinkedHashSet<>();
        Status worst = Status.OPTIMAL;

        OpenSweep(String parameter) {
            log = new SweepLog(parameter, _ -> true);
        }
    }
}
