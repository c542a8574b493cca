package dev.howard.language.jani;

import dev.howard.io.base.Numerals;
import dev.howard.io.data.Question.Filter;
import dev.howard.io.data.Question.Threshold;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Type;
import dev.howard.language.jani.JaniNames.Moment;
import dev.howard.language.program.Program;
import dev.howard.language.program.Property;
import dev.howard.language.program.Property.Aim;
import dev.howard.language.program.Property.Cumulative;
import dev.howard.language.program.Property.Instant;
import dev.howard.language.program.Property.LongRun;
import dev.howard.language.program.Property.Measure;
import dev.howard.language.program.Property.SumUntil;
import dev.howard.language.program.Property.Until;
import dev.howard.language.program.Property.Window;
import dev.howard.language.program.Reward;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Reads a property of a JANI model. */
record JaniProperty(JaniNames names, Program program) {
    Property read(String name, Node node) {
        boolean filtered = node.operator().equals("filter");
        Node values = filtered ? node.get("values") : node;
        Node query = values;
        Threshold threshold = null;
        if (values.operator().matches("[<≤>≥=]")) {
            boolean first = isQuery(values.get("left"));
            query = values.get(first ? "left" : "right");
            double bound = isQuery(query) ? names.constant(values.get(first ? "right" : "left"), Type.REAL) : 0;
            threshold = values.operator().equals("=")
                    ? equality(query, bound)
                    : new Threshold(
                            values.operator().matches("[>≥]") == first,
                            values.operator().matches("[<>]"),
                            bound);
        }
        if (!isQuery(query)) {
            throw query.place()
                    .unsupported(
                            "a property without one of Pmin, Pmax, Emin, Emax, Smin and Smax at its front, nor nested formulas");
        }
        Aim aim = query.operator().endsWith("min") ? Aim.MIN : Aim.MAX;
        Measure measure = switch (query.operator().charAt(0)) {
            case 'P' -> path(query.get("exp"));
            case 'E' -> expectation(query);
            default -> new LongRun(longRun(query));
        };
        return new Property(
                name,
                measure,
                aim,
                /* nature= */ null,
                threshold,
                filtered ? filter(node.get("fun")) : Filter.DEFAULT,
                filtered ? condition(node.get("states")) : Program.INITIAL,
                node.place());
    }

    private static boolean isQuery(Node node) {
        return node.operator().matches("[PES](min|max)");
    }

    private static Threshold equality(Node query, double bound) {
        if (!query.operator().startsWith("P") || (bound != 0 && bound != 1)) {
            throw query.place().unsupported("a test for equality, but of a probability with 0 or 1");
        }
        return new Threshold(/* above= */ bound == 1, /* strict= */ false, bound);
    }

    private static Filter filter(Node function) {
        return switch (function.text()) {
            case "values" -> Filter.DEFAULT;
            case "min" -> Filter.MIN;
            case "max" -> Filter.MAX;
            case "avg" -> Filter.AVG;
            case "sum" -> Filter.SUM;
            case "count" -> Filter.COUNT;
            case "∀" -> Filter.FORALL;
            case "∃" -> Filter.EXISTS;
            default -> throw function.place().unsupported("the filter " + Numerals.quote(function.text()));
        };
    }

    private Expr condition(Node node) {
        return names.read(node, Type.BOOL, Moment.STATE);
    }

    private Until path(Node path) {
        if (!path.operator().matches("[FGUWR]")) {
            throw path.place().unsupported("LTL formulas: it takes one of F, G, U, W and R");
        }
        List<Window> windows = new ArrayList<>();
        if (path.has("time-bounds")) {
            windows.add(window(time(path), path.get("time-bounds")));
        }
        if (path.has("step-bounds")) {
            windows.add(window(Reward.STEPS, path.get("step-bounds")));
        }
        path.items("reward-bounds").forEach(bound -> windows.add(window(reward(bound), bound.get("bounds"))));
        boolean unary = path.operator().matches("[FG]");
        return Until.of(
                path.operator(),
                unary ? Expr.TRUE : condition(path.get("left")),
                condition(path.get(unary ? "exp" : "right")),
                windows);
    }

    private Reward time(Node node) {
        if (program.kind() == Program.Kind.CTMC) {
            throw node.place().unsupported(Property.TIME_BOUNDS);
        }
        return Reward.STEPS;
    }

    private Window window(Reward reward, Node bounds) {
        return Window.of(
                reward,
                bounds.has("lower") ? names.constant(bounds.get("lower"), Type.REAL) : 0,
                bounds.flag("lower-exclusive"),
                bounds.has("upper") ? names.constant(bounds.get("upper"), Type.REAL) : Double.POSITIVE_INFINITY,
                bounds.flag("upper-exclusive"),
                bounds.place());
    }

    /** From the members {@code exp} and {@code accumulate}. */
    private Reward reward(Node node) {
        List<String> when = node.items("accumulate").stream().map(Node::text).toList();
        node.place()
                .require(
                        !when.isEmpty() && List.of("steps", "time", "exit").containsAll(when),
                        "accumulate must list some of steps, time and exit");
        Expr inState = names.read(node.get("exp"), Type.REAL, Moment.STATE);
        return new Reward(
                when.contains("time") ? inState : Expr.ZERO,
                when.contains("exit") ? inState : Expr.ZERO,
                Map.of(),
                when.contains("steps") ? names.read(node.get("exp"), Type.REAL, Moment.ARRIVAL) : Expr.ZERO);
    }

    /** Unless it says what to accumulate, a reward structure counts whole, and anything else by its value in the states. */
    private Reward longRun(Node node) {
        if (node.has("accumulate")) {
            return reward(node);
        }
        Reward structure = node.get("exp").value() instanceof String name
                ? program.rewards().get(name)
                : null;
        return structure != null ? structure : Reward.ofState(names.read(node.get("exp"), Moment.STATE));
    }

    private Measure expectation(Node node) {
        if (node.has("reward-instants")) {
            throw node.place().unsupported("expectations at a reward instant");
        }
        String instant = node.has("time-instant") ? "time-instant" : "step-instant";
        if (!node.has(instant)) {
            return node.has("reach")
                    ? new SumUntil(reward(node), condition(node.get("reach")))
                    : new Cumulative(reward(node), OptionalInt.empty());
        }
        if (node.has("reach")) {
            throw node.place().unsupported("an expectation with both a goal and an instant");
        }
        time(node);
        int steps = Property.steps(names.constant(node.get(instant), Type.REAL), node.place());
        return node.items("accumulate").isEmpty()
                ? new Instant(names.read(node.get("exp"), Type.REAL, Moment.STATE), steps)
                : new Cumulative(reward(node), OptionalInt.of(steps));
    }
}
