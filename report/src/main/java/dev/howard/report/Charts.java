package dev.howard.report;

import dev.howard.analyze.Comparison;
import dev.howard.io.data.Answer;
import dev.howard.io.table.Layout;
import dev.howard.io.text.Wording;
import dev.howard.method.Round;
import dev.howard.model.Mdp;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Solution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data that the page's scripts draw.
 *
 * @param replay null if there is to be no slider over rounds or steps
 */
record Charts(
        Answer answer, @Nullable Replay replay, @Nullable Rival rival) {
    private static final int MAX_ROUNDS = 500;

    Map<String, Object> data(List<String> notes) {
        Solution<String, String> solution = answer.solution();
        Mdp<String, String> mdp = solution.mdp();
        int states = mdp.states().size();
        Sample sample = new Sample(Layout.axes(mdp.states(), answer.variables()), states);
        if (sample.states.length < states) {
            notes.add("The charts draw " + Wording.count(sample.states.length, "state") + " of "
                    + Wording.count(states, "state") + ", and may miss fine detail.");
        }
        if (solution.objective().isSoft()) {
            notes.add("The charts draw each state's likeliest action. The table has all probabilities.");
        }
        Replay played = Objects.requireNonNullElse(replay, Replay.NONE);
        notes.addAll(played.notes());
        LaterSteps schedule = replay == null ? LaterSteps.NONE : LaterSteps.of(solution, sample.states, notes::add);
        List<Solution<String, String>> solutions = new ArrayList<>(List.of(solution));
        played.rounds().forEach(round -> solutions.add(round.evaluated()));
        Optional.ofNullable(rival)
                .ifPresent(other -> solutions.add(other.comparison().optimum()));
        Frames frames = new Frames(sample.states, solutions, schedule);
        Map<String, Object> charts = new LinkedHashMap<>(frames.legend());
        charts.put("axes", sample.axes());
        charts.put("endings", sample.endings(mdp, solution.objective()));
        charts.put("starts", sample.starts(answer));
        charts.put(
                "areCosts",
                solution.objective().minimize() && solution.objective().criterion() != Criterion.REACH);
        charts.put("horizon", solution.objective().horizon().orElse(0));
        charts.put("answer", frames.of(solution));
        charts.put("replay", played.rounds().stream().map(round -> {
            Map<String, Object> frame = frames.of(round.evaluated());
            frame.put("changes", round.changes());
            return frame;
        }));
        charts.put(
                "schedule",
                schedule.steps().entrySet().stream().map(step -> frames.of(step.getKey(), step.getValue())));
        charts.put("rounds", rounds(solution.rounds(), notes));
        if (answer.hasBias()) {
            charts.put(
                    "bias", frames.numbers(state -> solution.bias(mdp.states().get(state))));
        }
        if (rival != null) {
            Comparison<String, String> comparison = rival.comparison();
            charts.put(
                    "comparison",
                    Map.of(
                            "name",
                            Script.clip(rival.name()),
                            "isSolved",
                            !comparison.optimum().status().isCutShort(),
                            "best",
                            frames.of(comparison.optimum())));
        }
        return charts;
    }

    /** Evenly spaced, and ending with the last. */
    private static Stream<Map<String, Number>> rounds(List<Round> rounds, List<String> notes) {
        int stride = 1 + (rounds.size() - 1) / MAX_ROUNDS;
        if (stride > 1) {
            notes.add("The chart of the error draws one round in " + stride + ".");
        }
        return IntStream.iterate((rounds.size() - 1) % stride, k -> k >= 0 && k < rounds.size(), k -> k + stride)
                .mapToObj(k -> Map.of(
                        "number", k + 1,
                        "bound", rounds.get(k).bound(),
                        "residual", rounds.get(k).residual()));
    }
}
