package dev.howard.bridge;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Starts;
import dev.howard.analyze.Visits;
import dev.howard.io.Answers;
import dev.howard.io.Certificates;
import dev.howard.io.data.Analyses;
import dev.howard.io.data.Answer;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.report.Report;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What is computed from a solution when Python first asks for it. */
final class SolutionQueries {
    private SolutionQueries() {}

    static Reply actionValues(Request request) {
        Solution<String, String> solution = request.answer().solution();
        return new Reply().put("q", Replies.byPair(solution.mdp(), solution::actionValues));
    }

    /** With its bounds, if the request asks for those. */
    static Reply bias(Request request) {
        Solution<String, String> solution = request.answer().solution();
        require(
                solution.objective().criterion() == Objective.Criterion.AVERAGE,
                "only the average criterion has a bias");
        List<String> states = solution.mdp().states();
        if (!request.flag("bounds")) {
            return new Reply()
                    .put("bias", states.stream().mapToDouble(solution::bias).toArray());
        }
        return new Reply()
                .put(
                        "lower",
                        states.stream()
                                .mapToDouble(state -> solution.biasBounds(state).lower())
                                .toArray())
                .put(
                        "upper",
                        states.stream()
                                .mapToDouble(state -> solution.biasBounds(state).upper())
                                .toArray());
    }

    /** The entries of the policy's matrix, which may repeat. As for the long run, the process stays where it is over. */
    static Reply chain(Request request) {
        Solution<String, String> solution = request.answer().solution();
        Mdp<String, String> mdp = solution.mdp();
        ModelException.require(
                mdp.form() != Form.INTERVALS && mdp.steps().isEmpty(),
                "a model with intervals or steps has no one matrix; explain gives the probabilities of the first move");
        NumberedMdp numbered = mdp.numbered();
        double[] share = solution.pairShares();
        BitSet over = new BitSet();
        solution.objective().target().map(mdp::select).ifPresent(over::or);
        solution.objective().avoid().map(mdp::select).ifPresent(over::or);

        IntStream.Builder from = IntStream.builder();
        IntStream.Builder to = IntStream.builder();
        DoubleStream.Builder chance = DoubleStream.builder();
        for (int state = 0; state < numbered.states(); state++) {
            if (over.get(state) || numbered.firstPair(state) == numbered.firstPair(state + 1)) {
                from.add(state);
                to.add(state);
                chance.add(1);
                continue;
            }
            for (int pair = numbered.firstPair(state); pair < numbered.firstPair(state + 1); pair++) {
                int steps = share[pair] > 0 ? numbered.steps(pair) : 0;
                for (int k = 0; k < steps; k++) {
                    from.add(state);
                    to.add(numbered.next(pair, k));
                    chance.add(share[pair] * numbered.probability(pair, k));
                }
            }
        }
        return new Reply()
                .put("from", from.build().toArray())
                .put("to", to.build().toArray())
                .put("chance", chance.build().toArray());
    }

    /** From the request's start, or else the solve's, or else the model's. */
    static Reply visits(Request request, boolean longRun) {
        Answer answer = request.answer();
        Mdp<String, String> mdp = answer.solution().mdp();
        List<String> notes = new ArrayList<>();
        List<String> given = Solving.starts(request, mdp, notes);
        List<String> starts = !given.isEmpty() ? given : !answer.starts().isEmpty() ? answer.starts() : Starts.of(mdp);
        Visits<String> visits = Visits.of(answer.solution(), starts);
        return new Reply()
                .put(
                        "by_state",
                        mdp.states().stream()
                                .mapToDouble(longRun ? visits::longRun : visits::expected)
                                .toArray())
                .put("notes", notes);
    }

    static Reply explain(Request request) throws IOException {
        Answer answer = request.answer();
        List<String> states = request.states("states", answer.solution().mdp());
        return Replies.findings(new Reply(), Analyses.explain(answer.showing(states)));
    }

    /** Writes a report, a certificate or the answer itself. */
    static Reply write(Request request, String what) {
        Answer answer = request.answer();
        Path file = request.path("path");
        switch (what) {
            case "report" -> {
                Report report = Report.of(request.text("title"), answer.completed());
                (request.flag("replay") ? report.replaying() : report).save(file);
            }
            case "certificate" -> Certificates.write(answer.solution(), file);
            default -> Answers.writer(file, Optional.empty()).accept(answer.completed());
        }
        return new Reply();
    }
}
