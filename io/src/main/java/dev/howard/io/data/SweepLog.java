package dev.howard.io.data;

import dev.howard.analyze.Starts;
import dev.howard.analyze.Sweep;
import dev.howard.io.text.Wording;
import dev.howard.method.Status;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Keeps what is to be said of a {@link Sweep}, and lets its solutions go. */
public final class SweepLog {
    private final String parameter;
    private final Predicate<String> watched;
    private final List<Point> points = new ArrayList<>();
    private final List<Switch> switches = new ArrayList<>();

    private record Point(
            String setting, Status status, Criterion criterion, int states, Estimate start, double mean, int changed) {}

    private record Switch(String after, String at, Sweep.Switch<String, String> move) {}

    /** Lists the switches of the watched states only. */
    public SweepLog(String parameter, Predicate<String> watched) {
        this.parameter = parameter;
        this.watched = watched;
    }

    /** Notes the answer for one setting of the parameter. Without starts, they are the model's own. */
    public void add(String setting, Sweep.Point<String, String> point, List<String> starts) {
        Solution<String, String> solution = point.solution();
        point.switches().stream()
                .filter(move -> watched.test(move.state()))
                .forEach(move -> switches.add(new Switch(points.getLast().setting, setting, move)));
        points.add(new Point(
                setting,
                point.status(),
                solution.objective().criterion(),
                solution.entries().size(),
                starts.isEmpty() ? Starts.value(solution) : Starts.value(solution, starts),
                Starts.value(solution, starts.isEmpty() ? Starts.of(solution.mdp()) : starts)
                        .value(),
                point.switches().size()));
    }

    /** A row for each setting, of which there is at least one, and a row for each switch. */
    public Findings findings(Status status, Map<String, Double> seconds, List<String> notes) {
        Map<String, Sheet> tables = new LinkedHashMap<>();
        tables.put(
                "settings",
                setting(new Columns<Point>(), "setting", Point::setting)
                        .text("status", point -> Wording.name(point.status))
                        .member("criterion", point -> Wording.name(point.criterion))
                        .whole("state_count", Point::states)
                        .estimate("start", Point::start)
                        .member("mean_value", point -> point.status.isCutShort() ? null : point.mean)
                        .whole("changed", Point::changed)
                        .of(points::forEach));
        Sheet changes = setting(setting(new Columns<Switch>(), "after", Switch::after), "at", Switch::at)
                .text("state", row -> row.move.state())
                .text("from", row -> row.move.from())
                .text("to", row -> row.move.to())
                .of(switches::forEach);
        tables.put("policy changes", changes);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("parameter", parameter);
        facts.put("status", Summary.describe(status));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", Wording.name(status));
        fields.put("criterion", Wording.name(points.get(0).criterion));
        fields.put("seconds", seconds);
        fields.put("notes", notes);
        fields.put("parameter", parameter);
        return new Findings(facts, fields, notes, status, tables, changes);
    }

    /** Tables have a setting as it was typed. JSON has a number, if all settings are numbers. */
    private <T> Columns<T> setting(Columns<T> columns, String name, Function<T, String> text) {
        boolean numbers = points.stream().allMatch(point -> point.setting.matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d+)?"));
        return columns.column(name, String.class, text).member(name, numbers ? text.andThen(SweepLog::number) : text);
    }

    private static Object number(String text) {
        return text.matches("[-+]?\\d{1,18}") ? (Object) Long.valueOf(text) : (Object) Double.valueOf(text);
    }
}
