package dev.howard.language.prism;

import dev.howard.io.data.Question.Filter;
import dev.howard.io.data.Question.Threshold;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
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
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one property: PRISM's P, R and S, Storm's T and LRA and its reward bounds, and a filter round them. */
final class PropertyParser {
    private static final List<String> OPERATORS = List.of("P", "R", "S", "T", "LRA");

    /** The first word is for the policy, and the second for the picker within intervals. */
    private static final List<String> AIMS = List.of("", "min", "max", "minmin", "minmax", "maxmin", "maxmax");

    private final Tokens tokens;
    private final Program program;
    private final ExpressionParser parser;

    PropertyParser(Tokens tokens, Program program, Scope scope) {
        this.tokens = tokens;
        this.program = program;
        parser = new ExpressionParser(tokens, scope, Map.of());
    }

    static boolean isCoalition(Tokens tokens) {
        return (tokens.peek().is("<") || tokens.peek().is("["))
                && tokens.peek(1).is(tokens.peek().text());
    }

    /** The operator that a word such as {@code Pmax} begins with, or null. */
    static @Nullable String operatorOf(Token word) {
        for (String operator : word.kind() == Token.Kind.WORD ? OPERATORS : List.<String>of()) {
            if (word.text().startsWith(operator) && AIMS.contains(word.text().substring(operator.length()))) {
                return operator;
            }
        }
        return null;
    }

    Property read(String title) {
        Place place = tokens.place();
        Filter filter = Filter.DEFAULT;
        boolean filtered = tokens.take("filter");
        if (filtered) {
            tokens.expect("(");
            filter = filter(tokens.next());
            tokens.expect(",");
        }
        String operator = operator();
        String aims = tokens.next().text().substring(operator.length());
        Reward reward = operator.equals("R") ? structure() : Reward.TIME;
        while (tokens.peek().kind() == Token.Kind.WORD
                && AIMS.contains(aims + tokens.peek().text())) {
            aims += tokens.next().text();
        }
        Threshold threshold = threshold();
        Measure measure = measure(operator, reward);
        Expr states = !filtered ? Program.INITIAL : tokens.take(",") ? parser.expression(Type.BOOL) : Expr.TRUE;
        if (filtered) {
            tokens.expect(")");
        }
        tokens.expectEnd();
        return new Property(
                title,
                measure,
                aims.isEmpty() ? null : aims.startsWith("min") ? Aim.MIN : Aim.MAX,
                aims.length() <= "min".length() ? null : aims.endsWith("min") ? Aim.MIN : Aim.MAX,
                threshold,
                filter,
                states,
                place);
    }

    private static Filter filter(Token name) {
        return switch (name.text()) {
            case "min" -> Filter.MIN;
            case "max" -> Filter.MAX;
            case "avg" -> Filter.AVG;
            case "sum", "+" -> Filter.SUM;
            case "state" -> Filter.STATE;
            case "forall", "&" -> Filter.FORALL;
            case "exists", "|" -> Filter.EXISTS;
            case "count" -> Filter.COUNT;
            default ->
                throw name.place()
                        .unsupported(
                                "the filter " + name + ": it has min, max, avg, sum, state, forall, exists and count");
        };
    }

    /** That of the next word. */
    private String operator() {
        Token word = tokens.peek();
        String operator = operatorOf(word);
        if (operator != null) {
            return operator;
        }
        throw word.place()
                .unsupported(
                        isCoalition(tokens)
                                ? "games, or operators over strategies"
                                : word.is("multi")
                                        ? "multi-objective properties; see --subject-to and howard frontier"
                                        : word.is("E") || word.is("A")
                                                ? "CTL formulas"
                                                : "a property without P, R, S, T or LRA at its front, nor "
                                                        + ExpressionParser.NESTED);
    }

    /** One in braces, by its name or its number, or else the first. */
    private Reward structure() {
        Place place = tokens.place();
        List<String> names = List.copyOf(program.rewards().keySet());
        int index = 0;
        if (tokens.take("{")) {
            index = tokens.peek().kind() == Token.Kind.QUOTED
                    ? names.indexOf(tokens.next().text())
                    : (int) parser.constant(Type.INT) - 1;
            tokens.expect("}");
        }
        place.require(
                index >= 0 && index < names.size(),
                "there is no such reward structure; "
                        + (names.isEmpty() ? "the model has none" : "there are " + names));
        if (tokens.peek().is("/")) {
            throw tokens.place().unsupported("ratios of rewards");
        }
        return Objects.requireNonNull(program.rewards().get(names.get(index)));
    }

    /** Null for a question. */
    private @Nullable Threshold threshold() {
        if (tokens.take("=")) {
            tokens.expect("?");
            return null;
        }
        if (!isComparison()) {
            throw tokens.unexpected("'=?', or a threshold such as '>=0.9'");
        }
        String relation = tokens.next().text();
        return new Threshold(relation.startsWith(">"), !relation.endsWith("="), parser.bound());
    }

    private boolean isComparison() {
        return Stream.of("<", "<=", ">", ">=").anyMatch(tokens.peek()::is);
    }

    private Measure measure(String operator, Reward reward) {
        tokens.expect("[");
        Measure measure = switch (operator) {
            case "P" -> path();
            case "R", "T" -> sum(reward);
            default -> new LongRun(Reward.ofState(parser.expression(Type.BOOL)));
        };
        if (tokens.peek().is("{")) {
            throw tokens.place().unsupported("filters in braces; write filter(state, PROPERTY, STATES)");
        }
        tokens.expect("]");
        if (tokens.peek().kind() == Token.Kind.SYMBOL
                && !tokens.peek().is(",")
                && !tokens.peek().is(")")) {
            throw tokens.place().unsupported(ExpressionParser.NESTED);
        }
        return measure;
    }

    private Until path() {
        if (tokens.peek().is("(") && (tokens.peek(1).is("F") || tokens.peek(1).is("G"))) {
            tokens.next();
            Until inside = path();
            if (!tokens.take(")") || !tokens.peek().is("]")) {
                throw tokens.place().unsupported(ExpressionParser.LTL);
            }
            return inside;
        }
        if (tokens.take("X")) {
            return Until.of("F", Expr.TRUE, parser.expression(Type.BOOL), List.of(new Window(Reward.STEPS, 1, 1)));
        }
        Expr left = tokens.peek().is("F") || tokens.peek().is("G") ? null : parser.expression(Type.BOOL);
        if (left != null && Stream.of("U", "W", "R").noneMatch(tokens.peek()::is)) {
            throw tokens.place().unsupported(ExpressionParser.LTL);
        }
        String operator = tokens.next().text();
        List<Window> windows = windows();
        return Until.of(operator, Objects.requireNonNullElse(left, Expr.TRUE), parser.expression(Type.BOOL), windows);
    }

    private List<Window> windows() {
        List<Window> windows = new ArrayList<>();
        if (tokens.take("^")) {
            tokens.expect("{");
            do {
                windows.add(window(tokens.take("rew") ? structure() : tokens.take("steps") ? Reward.STEPS : time()));
            } while (tokens.take(","));
            tokens.expect("}");
        } else if (isComparison() || tokens.peek().is("[") || tokens.peek().is("=")) {
            windows.add(window(time()));
        }
        return windows;
    }

    /** Time in steps. */
    private Reward time() {
        if (program.kind() == Program.Kind.CTMC) {
            throw tokens.place().unsupported(Property.TIME_BOUNDS);
        }
        return Reward.STEPS;
    }

    private Window window(Reward reward) {
        Place place = tokens.place();
        if (isComparison()) {
            String relation = tokens.next().text();
            boolean strict = !relation.endsWith("=");
            return relation.startsWith("<")
                    ? Window.of(reward, 0, /* aboveLow= */ false, parser.bound(), strict, place)
                    : Window.of(
                            reward, parser.bound(), strict, Double.POSITIVE_INFINITY, /* belowHigh= */ false, place);
        }
        boolean point = tokens.take("=");
        if (!point) {
            tokens.expect("[");
        }
        double low = parser.bound();
        double high = low;
        if (!point) {
            tokens.expect(",");
            high = parser.bound();
            tokens.expect("]");
        }
        return Window.of(reward, low, /* aboveLow= */ false, high, /* belowHigh= */ false, place);
    }

    private Measure sum(Reward reward) {
        Token word = tokens.next();
        if (tokens.peek().is("{")) {
            throw tokens.place()
                    .unsupported("a discount within a property; leave the property out, and give --discount");
        }
        if (word.is("S") || word.is("LRA")) {
            return new LongRun(reward);
        }
        if (word.is("C")) {
            return new Cumulative(reward, tokens.take("<=") ? OptionalInt.of(steps()) : OptionalInt.empty());
        }
        if (word.is("I")) {
            tokens.expect("=");
            return new Instant(reward.rate(), steps());
        }
        if (!word.is("F") || isComparison()) {
            throw word.place().unsupported("rewards for LTL formulas: it takes F, C, C<=k, I=k and S");
        }
        return new SumUntil(reward, parser.expression(Type.BOOL));
    }

    private int steps() {
        time();
        Place place = tokens.place();
        return Property.steps(parser.bound(), place);
    }
}
