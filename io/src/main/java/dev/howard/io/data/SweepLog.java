package dev.howard.io.data;

import dev.howard.analyze.Starts;
import dev.howard.analyze.Sweep;
import dev.howard.solve.Solution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Keeps what is to be said of a {@link Sweep}, and lets its solutions go. */
public final class SweepLog {
    private final String parameter;
    private final Predicate<String> watched;
    private final List<Point> points = new ArrayList<>();
    private final List<Switch> switches = new ArrayList<>();

    private record Point(String setting, String status, int states, double value, int changed) {}

    private record Switch(String after, String at, Sweep.Switch<String, String> move) {}

    /** Lists the switches of the watched states only. */
    public SweepLog(String parameter, Predicate<String> watched) {
        this.parameter = parameter;
        this.watched = watched;
    }

    /** Notes the answer for one setting of the parameter. */
    public void add(String setting, Sweep.Point<String, String> point) {
        Solution<String, String> solution = point.solution();
        point.switches().stream()
                .filter(move -> watched.test(move.state()))
                .forEach(move -> switches.add(new Switch(points.get(points.size() - 1).setting, setting, move)));
        double value = Starts.of(solution.mdp()).stream()
                .mapToDouble(solution::value)
                .average()
                .orElseThrow();
        points.add(new Point(
                setting,
                Summary.describe(solution.status()),
                solution.entries().size(),
                value,
                point.switches().size()));
    }

    /** A row for each setting, and one for each switch. */
    public Findings findings() {
        Map<String, Sheet> tables = new LinkedHashMap<>();
        tables.put(
                "settings",
                new Columns<Point>()
                        .text("setting", Point::setting)
                        .text("status", Point::status)
                        .whole("states", Point::states)
                        .real("mean_value", Point::value)
                        .whole("changed", Point::changed)
                        .of(points::forEach));
        Sheet changes = new Columns<Switch>()
                .text("after", Switch::after)
                .text("at", Switch::at)
                .text("state", row -> row.move.state())
                .text("from", row -> row.move.from())
                .text("to", row -> row.move.to())
                .of(switches::forEach);
        tables.put("policy changes", changes);
        return new Findings(Map.of("parameter", parameter), tables, changes);
    }
}
