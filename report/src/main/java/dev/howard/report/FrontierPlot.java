package dev.howard.report;

import com.samskivert.mustache.Mustache;
import dev.howard.analyze.Frontier;
import dev.howard.io.Answers;
import dev.howard.io.base.Output;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A {@link Frontier} as a picture in SVG, with the objective upwards. Its points are numbered as in the table. */
public final class FrontierPlot {
    private static final int TICKS = 4;
    private static final int MOST_NUMBERED = 25;

    private FrontierPlot() {}

    /** The range of an axis, and the pixels of its ends. */
    private record Axis(DoubleSummaryStatistics range, int from, int to) {
        long place(double number) {
            double extent = range.getMax() - range.getMin();
            return Math.round(from + (to - from) * (extent == 0 ? 0.5 : (number - range.getMin()) / extent));
        }

        /** With just enough digits to tell them apart. */
        List<Map<String, Object>> ticks() {
            double step = (range.getMax() - range.getMin()) / TICKS;
            int places = step == 0 ? 6 : 1 - (int) Math.floor(Math.log10(step));
            return IntStream.rangeClosed(0, step == 0 ? 0 : TICKS)
                    .mapToObj(
                            k -> BigDecimal.valueOf(range.getMin() + k * step).setScale(places, RoundingMode.HALF_EVEN))
                    .map(tick -> Map.<String, Object>of(
                            "at",
                            place(tick.doubleValue()),
                            "text",
                            Math.abs(places) < 8 ? tick.toPlainString() : tick.toString()))
                    .toList();
        }
    }

    /**
     * Writes it, with the names of its axes. The file is replaced all at once.
     *
     * @throws dev.howard.model.ModelException if it cannot be written
     */
    public static void save(Frontier<?, ?> frontier, String value, String against, Path file) {
        var points = frontier.points();
        Axis across = new Axis(
                points.stream().mapToDouble(point -> point.against().value()).summaryStatistics(), 110, 600);
        Axis up = new Axis(
                points.stream().mapToDouble(point -> point.value().value()).summaryStatistics(), 330, 30);
        List<Map<String, Object>> dots = IntStream.range(0, points.size())
                .mapToObj(k -> Map.<String, Object>of(
                        "x", across.place(points.get(k).against().value()),
                        "y", up.place(points.get(k).value().value()),
                        "number", k + 1))
                .toList();
        String picture = Mustache.compiler()
                .compile(Report.resource("frontier.svg"))
                .execute(Map.of(
                        "value",
                        Answers.printable(value),
                        "against",
                        Answers.printable(against),
                        "across",
                        across.ticks(),
                        "up",
                        up.ticks(),
                        "points",
                        dots,
                        "numbered",
                        points.size() <= MOST_NUMBERED));
        Output.text(file, out -> out.write(picture));
    }
}
