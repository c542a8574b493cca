package dev.howard.io.data;

import dev.howard.analyze.Frontier;
import dev.howard.analyze.Frontier.Point;
import dev.howard.io.text.Wording;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Direction;
import dev.howard.solve.Solution;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Frontier} as tables. Its points are numbered from 1. */
public final class FrontierFindings {
    private FrontierFindings() {}

    private record Change(int point, String state, @Nullable String action) {}

    /** A row for each point, and one for each state in which a point acts otherwise than the one before. */
    public static Findings of(
            Frontier<String, String> frontier,
            String against,
            Direction direction,
            Map<String, Double> seconds,
            List<String> given) {
        List<Point<String, String>> points = frontier.points();
        Objective objective = points.getFirst().solution().objective();
        List<String> notes = new ArrayList<>(given);
        if (!frontier.isComplete()) {
            notes.add(
                    frontier.status().isCutShort()
                            ? Summary.leftOut("some efficient policies", frontier.status())
                            : "there are more efficient policies between these; raise --points");
        }
        Sheet rows = new Columns<Integer>()
                .whole("point", k -> k + 1)
                .estimate("value", k -> points.get(k).value())
                .estimate("against", k -> points.get(k).against())
                .real("ratio", k -> k == 0 ? Double.NaN : ratio(points.get(k - 1), points.get(k)))
                .whole("changed", k -> k == 0 ? 0 : changes(points, k).count())
                .of(sink -> IntStream.range(0, points.size()).forEach(sink::accept));
        Map<String, Sheet> tables = new LinkedHashMap<>();
        tables.put("points", rows);
        tables.put(
                "policy changes",
                new Columns<Change>()
                        .whole("point", Change::point)
                        .text("state", Change::state)
                        .text("action", Change::action)
                        .of(sink -> IntStream.range(0, points.size())
                                .forEach(k -> changes(points, k).forEach(sink))));
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put(
                "value",
                Summary.describe(
                        objective, frontier.points().getFirst().solution().mdp().form()));
        facts.put("against", (direction == Direction.MAXIMIZE ? "highest " : "lowest ") + against);
        String price = direction == Direction.MAXIMIZE ? "the " + against + " given up" : "the extra " + against;
        facts.put("ratio", price + " for each unit of value gained, from the point before");
        facts.put("status", Summary.describe(frontier.status()));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("status", Wording.name(frontier.status()));
        fields.put("criterion", Wording.name(objective.criterion()));
        fields.put("seconds", seconds);
        fields.put("notes", notes);
        fields.put("against", against);
        return new Findings(facts, fields, notes, frontier.status(), tables, rows);
    }

    /** By how much the named rewards worsen for each unit of value that is gained. */
    public static double ratio(Point<?, ?> before, Point<?, ?> after) {
        return Math.abs((after.against().value() - before.against().value())
                / (after.value().value() - before.value().value()));
    }

    /** The first point has all states that act. */
    private static Stream<Change> changes(List<Point<String, String>> points, int k) {
        Solution<String, String> now = points.get(k).solution();
        return now.entries().stream()
                .filter(entry -> !Objects.equals(
                        entry.action(),
                        k == 0 ? null : points.get(k - 1).solution().action(entry.state())))
                .map(entry -> new Change(k + 1, entry.state(), entry.action()));
    }
}
