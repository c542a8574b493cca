package dev.howard.report;

import dev.howard.analyze.Comparison;
import dev.howard.io.base.Output;
import dev.howard.io.data.Answer;
import dev.howard.io.data.Findings;
import dev.howard.io.data.Sheet;
import dev.howard.io.table.Layout;
import dev.howard.io.table.PolicyRule;
import dev.howard.method.Status;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An answer as one HTML page that needs no network: the summary, maps of the policy and the values, the bound by round, and
 * searchable tables. It stays under 5 MB, and says what it left out for that.
 *
 * <pre>{@code
 * Report.of("Pumps", Answer.of(solution)).replaying().save(Path.of("pumps.html"));
 * }</pre>
 */
public final class Report {
    private static final List<String> SCRIPTS = List.of(
            "echarts/echarts.min.js",
            "common.js",
            "legend.js",
            "keyboard.js",
            "maps.js",
            "surface.js",
            "rounds.js",
            "steps.js",
            "page.js");

    private final String title;
    private final Answer answer;
    private final Findings findings;
    private final @Nullable Replay replay;
    private final @Nullable Rival rival;

    private Report(String title, Answer answer, Findings findings, @Nullable Replay replay, @Nullable Rival rival) {
        this.title = title;
        this.answer = answer;
        this.findings = findings;
        this.replay = replay;
        this.rival = rival;
    }

    /** A report on all states of an answer. */
    public static Report of(String title, Answer answer) {
        Sheet states = answer.showing(Layout.inOrder(answer.solution().mdp().states(), answer.variables()))
                .sheet();
        return of(title, answer, Findings.of(answer, Map.of(), Map.of("states", states), states));
    }

    /** A report with the facts and the tables of an analysis of the answer. */
    public static Report of(String title, Answer answer, Findings findings) {
        return new Report(title, answer, findings, /* replay= */ null, /* rival= */ null);
    }

    /** With a slider over the textbook's policy iteration: from the action 0 if all states have one, or else at random. With a horizon, over its steps. */
    public Report replaying() {
        return new Report(
                title,
                answer,
                findings,
                Replay.of(
                        answer.solution(),
                        () -> Replay.firstPolicy(answer.solution().mdp())),
                rival);
    }

    /** With a slider over the textbook's policy iteration, from a policy. */
    public Report replaying(Policy<String, String> start) {
        return new Report(title, answer, findings, Replay.of(answer.solution(), () -> start), rival);
    }

    /** With the best policy beside the answer's, which has a name, and in a sentence what that loses. */
    public Report beside(Comparison<String, String> comparison, String name) {
        return new Report(title, answer, findings, replay, new Rival(name, comparison));
    }

    /** What cut the slider short, if the solver's deadline or an interrupt did. */
    public Optional<Status> stop() {
        return replay == null ? Optional.empty() : replay.stop();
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
        String charts = Script.json(new Charts(answer, replay, rival).data(notes));
        return new Page(title, headline(), status(), facts(), findings.notes(), findings.tables())
                .html(Map.of("charts", charts), SCRIPTS, notes);
    }

    /** A comparison's headline says what it found. */
    private Map<String, ?> facts() {
        Map<String, ?> facts = new LinkedHashMap<>(findings.facts());
        if (rival != null) {
            facts.remove("optimum");
        }
        return facts;
    }

    private String headline() {
        if (rival != null) {
            return rival.headline(answer);
        }
        String whose = answer.solution().objective().horizon().isPresent() ? "The first move: " : "The policy: ";
        return PolicyRule.of(answer).map(rule -> whose + rule + ".").orElse("");
    }

    private Status status() {
        return Stream.of(
                        findings.status(),
                        answer.solution().status(),
                        rival == null ? answer.status() : rival.comparison().status())
                .filter(each -> !each.isComplete())
                .findFirst()
                .orElse(answer.status());
    }
}
