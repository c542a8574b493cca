package dev.howard.report;

import com.samskivert.mustache.Mustache;
import dev.howard.analyze.Frontier;
import dev.howard.io.Answers;
import dev.howard.io.base.Output;
import dev.howard.io.text.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A {@link Frontier} as a picture in SVG, with the objective upwards. Its points are numbered as in the table. */
public final class FrontierPlot {
    static final int WIDE = 640;

    /** What a page has room for on a phone. */
    static final int NARROW = 340;

    /** The most pixels between two ticks of the horizontal axis. */
    private static final int TICK_ROOM = 125;

    /** The least pixels between two points that show their numbers. */
    private static final int NUMBER_ROOM = 20;

    private static final int MAX_LABEL_LENGTH = 32;

    private FrontierPlot() {}

    /** The range of an axis, the pixels of its ends, and the number of gaps between its ticks. */
    private record Axis(DoubleSummaryStatistics range, int from, int to, int gaps) {
        long place(double number) {
            double extent = range.getMax() - range.getMin();
            return Math.round(from + (to - from) * (extent == 0 ? 0.5 : (number - range.getMin()) / extent));
        }

        /** With just enough digits to tell them apart. */
        List<Map<String, Object>> ticks() {
            double step = (range.getMax() - range.getMin()) / gaps;
            int places = step == 0 ? 6 : 1 - (int) Math.floor(Math.log10(step));
            return IntStream.rangeClosed(0, step == 0 ? 0 : gaps)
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
        String picture = svg(frontier, value, against, WIDE);
        Output.text(file, out -> out.write(picture));
    }

    static String svg(Frontier<?, ?> frontier, String value, String against, int width) {
        var points = frontier.points();
        int left = 110;
        int right = width - 40;
        Axis across = new Axis(
                points.stream().mapToDouble(point -> point.against().value()).summaryStatistics(),
                left,
                right,
                Math.ceilDiv(right - left, TICK_ROOM));
        Axis up = new Axis(
                points.stream().mapToDouble(point -> point.value().value()).summaryStatistics(), 330, 30, 4);
        return Mustache.compiler()
                .compile(Page.resource("frontier.svg"))
                .execute(Map.of(
                        "width", width,
                        "edge", right + 10,
                        "middle", (left + right) / 2,
                        "value", label(value),
                        "against", label(against),
                        "across", across.ticks(),
                        "up", up.ticks(),
                        "points", dots(frontier, across, up),
                        "first", describe(points.getFirst(), 1, value, against),
                        "last", describe(points.getLast(), points.size(), value, against)));
    }

    /** Such as "point 2 (qaly 21.5, spend 25000)". */
    static String describe(Frontier.Point<?, ?> point, int number, String value, String against) {
        return Answers.printable("point " + number + " (" + value + " "
                + Wording.brief(point.value().value()) + ", " + against + " "
                + Wording.brief(point.against().value()) + ")");
    }

    private static String label(String name) {
        return Answers.printable(Script.clip(name, MAX_LABEL_LENGTH));
    }

    /** From the last point back, each shows its number if there is room beside the last that does. */
    private static List<Map<String, Object>> dots(Frontier<?, ?> frontier, Axis across, Axis up) {
        var points = frontier.points();
        List<Map<String, Object>> dots = new ArrayList<>();
        long numberedX = -NUMBER_ROOM;
        long numberedY = -NUMBER_ROOM;
        for (int k = points.size() - 1; k >= 0; k--) {
            long x = across.place(points.get(k).against().value());
            long y = up.place(points.get(k).value().value());
            boolean numbered = Math.max(Math.abs(x - numberedX), Math.abs(y - numberedY)) >= NUMBER_ROOM;
            dots.add(Map.of("x", x, "y", y, "number", k + 1, "numbered", numbered));
            if (numbered) {
                numberedX = x;
                numberedY = y;
            }
        }
        return dots.reversed();
    }
}
