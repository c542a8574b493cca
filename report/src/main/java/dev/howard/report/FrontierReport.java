package dev.howard.report;

import dev.howard.analyze.Frontier;
import dev.howard.io.base.Output;
import dev.howard.io.data.Findings;
import dev.howard.io.data.FrontierFindings;
import dev.howard.io.data.Sheet;
import dev.howard.io.text.Wording;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@link Frontier} as one HTML page that needs no network: how to choose among its policies, its plot, and its tables.
 *
 * @param findings those that {@link FrontierFindings} made of the frontier
 * @param value what to call the objective's rewards
 * @param against the name of the other rewards
 */
public record FrontierReport(String title, Frontier<?, ?> frontier, Findings findings, String value, String against) {
    /** The bounds come last, so that a phone shows the ratio. */
    private static final List<String> COLUMNS = List.of(
            "point",
            "value",
            "against",
            "ratio",
            "changed",
            "value_lower",
            "value_upper",
            "against_lower",
            "against_upper");

    /**
     * Writes the page. The file is replaced all at once.
     *
     * @throws dev.howard.model.ModelException if it cannot be written
     */
    public void save(Path file) {
        String page = html();
        Output.text(file, out -> out.write(page));
    }

    /** The page. */
    public String html() {
        Map<String, Sheet> tables = new LinkedHashMap<>(findings.tables());
        tables.put("points", points());
        Map<String, String> plots = Map.of(
                "widePlot", FrontierPlot.svg(frontier, value, against, FrontierPlot.WIDE),
                "narrowPlot", FrontierPlot.svg(frontier, value, against, FrontierPlot.NARROW));
        return new Page(title, headline(), findings.status(), findings.facts(), findings.notes(), tables)
                .html(plots, List.of(), List.of());
    }

    private String headline() {
        var points = frontier.points();
        int last = points.size() - 1;
        if (last == 0) {
            return frontier.status().isComplete()
                    ? "Take " + point(0) + ": it is the best in both, so there is nothing to trade."
                    : "Only " + point(0) + " was found.";
        }
        return (frontier.isComplete() ? "Choose" : "Among the policies listed, choose") + " by what one unit "
                + (points.getFirst().solution().objective().minimize() ? "less" : "more") + " of " + value
                + " is worth to you in " + against + ": below " + ratio(1) + ", take " + point(0) + "; above "
                + ratio(last) + ", take " + point(last)
                + (last > 1 ? "; in between, take the last point whose ratio is below that worth." : ".");
    }

    private String point(int k) {
        return FrontierPlot.describe(frontier.points().get(k), k + 1, value, against);
    }

    private String ratio(int k) {
        return Wording.brief(FrontierFindings.ratio(
                frontier.points().get(k - 1), frontier.points().get(k)));
    }

    private Sheet points() {
        Sheet all = findings.rows();
        List<Integer> places = COLUMNS.stream().map(all.columns()::indexOf).toList();
        return new Sheet(
                COLUMNS.stream().map(this::heading).toList(),
                places.stream().<Class<?>>map(all.types()::get).toList(),
                sink -> all.rows()
                        .forEach(
                                row -> sink.accept(places.stream().map(row::get).toList())));
    }

    private String heading(String column) {
        String stem = column.replaceFirst("_.*", "");
        return Map.of("value", value, "against", against).getOrDefault(stem, stem) + column.substring(stem.length());
    }
}
