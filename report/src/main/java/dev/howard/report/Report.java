package dev.howard.report;

import com.samskivert.mustache.Mustache;
import dev.howard.io.base.Output;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.io.table.Layout;
import dev.howard.io.table.TextTable;
import dev.howard.io.text.Wording;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An answer as one HTML page that needs no network: the summary, maps of the policy and the values, the bound by round, and
 * searchable tables. It stays under 5 MB, and says what it left out for that.
 *
 * <pre>{@code
 * Report.of("Pumps", Answer.of(solution)).replaying().save(Path.of("pumps.html"));
 * }</pre>
 */
public final class Report {
    private static final int MAX_BYTES = 4_800_000;
    private static final int MAX_BYTES_OF_TABLES = 2_500_000;
    private static final int MAX_ROUNDS = 500;
    private static final List<String> SCRIPTS = List.of(
            "echarts/echarts.min.js", "common.js", "maps.js", "surface.js", "rounds.js", "tables.js", "page.js");

    private final String title;
    private final Answer answer;
    private final Findings findings;
    private final Replay replay;

    private Report(String title, Answer answer, Findings findings, Replay replay) {
        this.title = title;
        this.answer = answer;
        this.findings = findings;
        this.replay = replay;
    }

    /** A report on all states of an answer. */
    public static Report of(String title, Answer answer) {
        Sheet states = answer.showing(List.of()).sheet();
        return of(title, answer, Findings.of(answer, Map.of(), Map.of("states", states), states));
    }

    /** A report with the facts and the tables of an analysis of the answer. */
    public static Report of(String title, Answer answer, Findings findings) {
        return new Report(title, answer, findings, Replay.NONE);
    }

    /** With a slider over the textbook's policy iteration: from the action 0 if all states have one, or else at random. */
    public Report replaying() {
        return new Report(
                title,
                answer,
                findings,
                Replay.of(
                        answer.solution(),
                        () -> Replay.firstPolicy(answer.solution().mdp())));
    }

    /** With a slider over the textbook's policy iteration, from a policy. */
    public Report replaying(Policy<String, String> start) {
        return new Report(title, answer, findings, Replay.of(answer.solution(), () -> start));
    }

    /** What cut the slider short, if the solver's deadline or an interrupt did. */
    public Optional<Status> stop() {
        return replay.stop();
    }

    /**
     * Writes the page. The file is replaced all at once.
     *
     * @throws ModelException if it cannot be written
     */
    public void save(Path file) {
        String page = html();
        Output.text(file, out -> out.write(page));
    }

    /** The page. */
    public String html() {
        List<String> notes = new ArrayList<>();
        List<String> scripts = SCRIPTS.stream().map(Report::resource).toList();
        String charts = Script.json(charts(notes));
        int room = MAX_BYTES - Script.bytes(charts) - Script.bytes(String.join("", scripts));
        String tables = Script.json(tables(Math.min(MAX_BYTES_OF_TABLES, room), notes));
        return Mustache.compiler()
                .compile(resource("page.html"))
                .execute(Map.of(
                        "title",
                        title,
                        "facts",
                        facts(),
                        "stopped",
                        !answer.solution().status().isComplete(),
                        "remarks",
                        findings.notes(),
                        "hasNotes",
                        !notes.isEmpty(),
                        "notes",
                        notes,
                        "style",
                        resource("page.css"),
                        "scripts",
                        scripts,
                        "charts",
                        charts,
                        "tables",
                        tables));
    }

    private List<Map<String, String>> facts() {
        return findings.facts().entrySet().stream()
                .map(fact -> Map.of("name", fact.getKey(), "text", TextTable.cell(fact.getValue(), fact.getKey())))
                .toList();
    }

    private Map<String, Object> charts(List<String> notes) {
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
        notes.addAll(replay.notes());
        Frames frames = new Frames(
                sample.states,
                Stream.concat(Stream.of(solution), replay.rounds().stream().map(Replay.EvaluatedPolicy::evaluated))
                        .toList());
        Map<String, Object> charts = new LinkedHashMap<>(frames.legend());
        charts.put("axes", sample.axes());
        charts.put("endings", sample.endings(mdp));
        charts.put(
                "areCosts",
                solution.objective().minimize() && solution.objective().criterion() != Criterion.REACH);
        charts.put("answer", frames.of(solution));
        charts.put("replay", replay.rounds().stream().map(round -> {
            Map<String, Object> frame = frames.of(round.evaluated());
            frame.put("changes", round.changes());
            return frame;
        }));
        charts.put("rounds", rounds(solution.rounds(), notes));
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

    private Stream<Map<String, Object>> tables(int room, List<String> notes) {
        int share = room / Math.max(1, findings.tables().size());
        return findings.tables().entrySet().stream()
                .map(table -> Listing.of(table.getKey(), table.getValue(), share, notes::add));
    }

    static String resource(String name) {
        try (InputStream in = Report.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
