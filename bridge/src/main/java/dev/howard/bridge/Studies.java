package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Comparison;
import dev.howard.analyze.Returns;
import dev.howard.analyze.Simulation;
import dev.howard.analyze.Sweep;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.SweepLog;
import dev.howard.method.Status;
import dev.howard.report.Report;
import dev.howard.solve.Solver;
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
        int runs = request.count("runs");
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
        Returns returns = simulation.run(runs);
        Answer answer = solving.answer(simulation.solution());
        Replies.findings(
                reply, Analyses.simulate(answer.ending(returns.status(), answer.notes()), simulation, returns));
        return Replies.wholeSolution(reply, "solution.", answer);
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
