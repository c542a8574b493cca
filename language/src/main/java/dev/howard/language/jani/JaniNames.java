package dev.howard.language.jani;

import dev.howard.io.base.Numerals;
import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The names of a JANI model, or of one of its automata, and the expressions over them. */
final class JaniNames {
    /** Functions are written out at each call, so a short text could otherwise take for ever. */
    private static final long MAX_NODES_READ = 20_000_000;

    /** When an expression is evaluated, which decides what a transient variable is. */
    enum Moment {
        /** Its value in the location, or else its initial one. */
        STATE,
        /** What lower levels have assigned, if any edge assigns it. */
        ASSIGNMENT,
        /** What the step has assigned, or else its initial value. */
        ARRIVAL
    }

    /** A variable or a constant. */
    static final class Symbol {
        final Type type;

        /** -1 for a constant. */
        final int slot;

        /** Each gives its value in one location, from that in the others. */
        final List<UnaryOperator<Expr>> cases = new ArrayList<>();

        boolean isTransient;
        boolean isAssigned;
        private final Supplier<Expr> inState;
        private @Nullable Expr known;
        private boolean open;

        Symbol(Type type, int slot, Supplier<Expr> inState) {
            this.type = type;
            this.slot = slot;
            this.inState = inState;
        }

        Expr at(Moment moment, Place place) {
            if (isTransient && moment != Moment.STATE && isAssigned) {
                return Expr.slot(type, slot);
            }
            if (isTransient && moment == Moment.ARRIVAL) {
                return inState.get();
            }
            if (known == null) {
                place.require(!open, "this is defined by means of itself");
                open = true;
                try {
                    Expr found = inState.get();
                    for (UnaryOperator<Expr> each : cases) {
                        found = each.apply(found);
                    }
                    known = found;
                } finally {
                    open = false;
                }
            }
            return known;
        }
    }

    final Map<String, Symbol> symbols = new LinkedHashMap<>();
    private final Map<String, Node> functions = new HashMap<>();

    /** Itself, if it is the model's. */
    private final JaniNames global;

    private int depth;
    private long nodes;

    /** {@code owner} has its functions. */
    JaniNames(Node owner, @Nullable JaniNames outer) {
        global = outer == null ? this : outer;
        owner.items("functions").forEach(function -> functions.put(function.text("name"), function));
    }

    void define(Node name, Symbol symbol) {
        name.place()
                .require(
                        symbols.put(name.text(), symbol) == null,
                        Numerals.quote(name.text()) + " is defined twice; rename one");
    }

    Symbol symbol(Node name) {
        if (name.has("op")) {
            throw name.place().unsupported("arrays");
        }
        Symbol found = symbols.getOrDefault(name.text(), global.symbols.get(name.text()));
        if (found == null) {
            throw name.place().fault("there is no variable or constant " + Numerals.quote(name.text()));
        }
        return found;
    }

    /** Other tools divide where a whole number is wanted, so any number is taken here, and checked when it is stored. */
    Expr read(Node node, Type type, Moment moment) {
        return read(node, moment).as(type == Type.INT ? Type.REAL : type, node.place());
    }

    Expr read(Node node, Moment moment) {
        return read(node, moment, Map.of());
    }

    private Expr read(Node node, Moment moment, Map<String, Expr> arguments) {
        if (global.depth >= Expr.MAX_DEPTH || global.nodes++ > MAX_NODES_READ) {
            throw Expr.tooLarge(node.place());
        }
        global.depth++;
        try {
            if (node.value() instanceof String name) {
                Expr argument = arguments.get(name);
                return argument != null ? argument : symbol(node).at(moment, node.place());
            }
            if (!node.has("op")) {
                return literal(node);
            }
            return node.operator().equals("call")
                    ? call(node, moment, arguments)
                    : operation(node, member -> read(node.get(member), moment, arguments));
        } finally {
            global.depth--;
        }
    }

    double constant(Node node, Type type) {
        double value = read(node, type, Moment.STATE).constant(node.place());
        node.place()
                .require(type == Type.INT ? value % 1 == 0 : !Double.isNaN(value), "this must be " + type.description);
        return value;
    }

    private static Expr literal(Node node) {
        if (node.value() instanceof Number number) {
            node.place()
                    .require(
                            Math.abs(number.doubleValue())
                                    < (number instanceof Long ? 0x1p53 : Double.POSITIVE_INFINITY),
                            "this number is too large");
            return Expr.constant(number instanceof Long ? Type.INT : Type.REAL, number.doubleValue());
        }
        if (node.value() instanceof Boolean truth) {
            return truth ? Expr.TRUE : Expr.FALSE;
        }
        if (node.has("distribution")) {
            throw node.place().unsupported("sampling from distributions");
        }
        node.place().require(node.has("constant") && node.text("constant").matches("[eπ]"), "expected an expression");
        return Expr.constant(Type.REAL, node.text("constant").equals("e") ? Math.E : Math.PI);
    }

    private Expr call(Node node, Moment moment, Map<String, Expr> outer) {
        String name = node.text("function");
        JaniNames owner = functions.containsKey(name) ? this : global;
        Node function = owner.functions.get(name);
        if (function == null
                || function.items("parameters").size() != node.items("args").size()) {
            throw node.place().fault("there is no function " + Numerals.quote(name) + " with so many parameters");
        }
        Map<String, Expr> arguments = new HashMap<>();
        for (int k = 0; k < node.items("args").size(); k++) {
            arguments.put(
                    function.items("parameters").get(k).text("name"),
                    read(node.items("args").get(k), moment, outer));
        }
        return owner.read(function.get("body"), moment, arguments);
    }

    private static Expr operation(Node node, Function<String, Expr> member) {
        Place place = node.place();
        String operator = node.operator();
        return switch (operator) {
            case "initial" -> Program.INITIAL;
            case "deadlock" -> Program.DEADLOCK;
            case "ite" -> conditional(place, member);
            case "¬", "floor", "ceil", "trc", "abs", "sgn" -> Expr.of(op(node), place, member.apply("exp"));
            case "⇒" -> Expr.of(Op.OR, place, Expr.of(Op.NOT, place, member.apply("left")), member.apply("right"));
            case ">", "≥" -> Expr.of(op(node), place, member.apply("right"), member.apply("left"));
            // Its result is real, so its exponent may be negative.
            case "pow" ->
                Expr.of(
                        Op.POWER,
                        place,
                        Expr.of(Op.DIVIDE, place, member.apply("left"), Expr.ONE),
                        member.apply("right"));
            default -> Expr.of(op(node), place, member.apply("left"), member.apply("right"));
        };
    }

    private static Op op(Node node) {
        return switch (node.operator()) {
            case "¬" -> Op.NOT;
            case "∧" -> Op.AND;
            case "∨" -> Op.OR;
            case "=" -> Op.EQUAL;
            case "≠" -> Op.UNEQUAL;
            case "<", ">" -> Op.LESS;
            case "≤", "≥" -> Op.AT_MOST;
            case "+" -> Op.ADD;
            case "-" -> Op.SUBTRACT;
            case "*" -> Op.MULTIPLY;
            case "/" -> Op.DIVIDE;
            case "%" -> Op.MOD;
            case "min" -> Op.MIN;
            case "max" -> Op.MAX;
            case "log" -> Op.LOG;
            case "floor" -> Op.FLOOR;
            case "ceil" -> Op.CEIL;
            case "trc" -> Op.TRUNCATE;
            case "abs" -> Op.ABS;
            case "sgn" -> Op.SIGN;
            case "aa", "av", "ac" -> throw node.place().unsupported("arrays");
            case "U", "W", "R", "F", "G" -> throw node.place().unsupported("LTL formulas");
            case "filter", "Pmin", "Pmax", "Emin", "Emax", "Smin", "Smax" ->
                throw node.place().unsupported("nested formulas, or sums of them");
            default -> throw node.place().unsupported("the operator " + Numerals.quote(node.operator()));
        };
    }

    /** Only the branch that is taken is read if that is known, so a function may call itself on constants. */
    private static Expr conditional(Place place, Function<String, Expr> member) {
        Expr condition = member.apply("if").as(Type.BOOL, place);
        return condition.isConstant()
                ? member.apply(condition.isZero() ? "else" : "then")
                : Expr.of(Op.IF, place, condition, member.apply("then"), member.apply("else"));
    }
}
