package dev.howard.language.prism;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import dev.howard.language.prism.Token.Kind;
import java.util.Map;

/** Reads expressions, by precedence climbing. */
final class ExpressionParser {
    static final String LTL = "LTL formulas: it takes one of F, G, X, U, W and R, over conditions on the state";
    static final String NESTED = "nested formulas, or sums of them: it takes one operator such as P or R in a property";

    // From the loosest to the tightest.
    private static final int IMPLICATION = 1;
    private static final int NEGATION = 5;
    private static final int SUM = 8;
    private static final int POWER = 10;
    private static final int UNARY = 11;

    final Tokens tokens;
    private final Scope scope;
    private final Map<String, String> renaming;

    ExpressionParser(Tokens tokens, Scope scope, Map<String, String> renaming) {
        this.tokens = tokens;
        this.scope = scope;
        this.renaming = renaming;
    }

    /** All of the tokens. */
    Expr whole() {
        Expr expr = binary(0);
        tokens.expectEnd();
        return expr;
    }

    Expr expression(Type type) {
        Place place = tokens.place();
        return binary(0).as(type, place);
    }

    double constant(Type type) {
        Place place = tokens.place();
        return expression(type).constant(place);
    }

    /** A constant without comparisons, as stands before the rest of a formula. */
    double bound() {
        Place place = tokens.place();
        return binary(SUM).as(Type.REAL, place).constant(place);
    }

    /** With the operators of some precedence and above. */
    private Expr binary(int least) {
        if (scope.depth >= Expr.MAX_DEPTH) {
            throw Expr.tooLarge(tokens.place());
        }
        scope.depth++;
        try {
            Expr left = unary();
            for (int own = precedence(tokens.peek()); own >= least; own = precedence(tokens.peek())) {
                Token operator = tokens.next();
                boolean fromRight = own == IMPLICATION || own == POWER;
                left = own == 0
                        ? conditional(operator, left)
                        : combine(operator, left, binary(fromRight ? own : own + 1));
            }
            return left;
        } finally {
            scope.depth--;
        }
    }

    private Expr conditional(Token mark, Expr condition) {
        Expr then = binary(0);
        tokens.expect(":");
        return Expr.of(Op.IF, mark.place(), condition, then, binary(0));
    }

    private static int precedence(Token token) {
        return token.kind() != Kind.SYMBOL
                ? -1
                : switch (token.text()) {
                    case "?" -> 0;
                    case "=>" -> IMPLICATION;
                    case "<=>" -> 2;
                    case "|" -> 3;
                    case "&" -> 4;
                    case "=", "!=" -> 6;
                    case "<", "<=", ">", ">=" -> 7;
                    case "+", "-" -> SUM;
                    case "*", "/" -> 9;
                    case "^" -> POWER;
                    default -> -1;
                };
    }

    private static Expr combine(Token operator, Expr left, Expr right) {
        Place place = operator.place();
        return switch (operator.text()) {
            case "=>" -> Expr.of(Op.OR, place, Expr.of(Op.NOT, place, left), right);
            case "<=>" -> Expr.of(Op.EQUAL, place, left, right.as(Type.BOOL, place));
            case "|" -> Expr.of(Op.OR, place, left, right);
            case "&" -> Expr.of(Op.AND, place, left, right);
            case "=" -> Expr.of(Op.EQUAL, place, left, right);
            case "!=" -> Expr.of(Op.UNEQUAL, place, left, right);
            case "<" -> Expr.of(Op.LESS, place, left, right);
            case "<=" -> Expr.of(Op.AT_MOST, place, left, right);
            case ">" -> Expr.of(Op.LESS, place, right, left);
            case ">=" -> Expr.of(Op.AT_MOST, place, right, left);
            case "+" -> Expr.of(Op.ADD, place, left, right);
            case "-" -> Expr.of(Op.SUBTRACT, place, left, right);
            case "*" -> Expr.of(Op.MULTIPLY, place, left, right);
            case "/" -> Expr.of(Op.DIVIDE, place, left, right);
            default -> Expr.of(Op.POWER, place, left, right);
        };
    }

    private Expr unary() {
        Place place = tokens.place();
        if (tokens.take("!")) {
            return Expr.of(Op.NOT, place, binary(NEGATION));
        }
        if (tokens.take("-")) {
            return Expr.of(Op.SUBTRACT, place, Expr.ZERO, binary(UNARY));
        }
        if (tokens.take("(")) {
            Expr inside = binary(0);
            tokens.expect(")");
            return inside;
        }
        return switch (tokens.peek().kind()) {
            case NUMBER -> number(tokens.next());
            case QUOTED -> scope.labelled(tokens.next());
            case WORD -> named(tokens.next());
            case SYMBOL, END -> throw tokens.unexpected("a number, a name or '('");
        };
    }

    private static Expr number(Token token) {
        boolean whole = token.text().chars().allMatch(Character::isDigit);
        double value = Double.parseDouble(token.text());
        token.place().require(value < (whole ? 0x1p53 : Double.POSITIVE_INFINITY), "this number is too large");
        token.place()
                .require(
                        whole || value != 0 || token.text().matches("[0.]*([eE].*)?"),
                        "this number is too small for a double");
        return Expr.constant(whole ? Type.INT : Type.REAL, value);
    }

    private Expr named(Token name) {
        if (name.is("true") || name.is("false")) {
            return name.is("true") ? Expr.TRUE : Expr.FALSE;
        }
        if (tokens.peek().is("'")) {
            throw name.place()
                    .unsupported("a new value, as in " + name.text() + "', except as (" + name.text()
                            + "'=VALUE) in an update");
        }
        Expr known = scope.find(name, renaming);
        if (known != null) {
            return known;
        }
        if (name.is("F") || name.is("G") || name.is("X")) {
            throw name.place().unsupported(LTL);
        }
        if (name.is("filter") || name.is("E") || name.is("A") || PropertyParser.operatorOf(name) != null) {
            throw name.place().unsupported(NESTED);
        }
        if (!tokens.take("(")) {
            throw scope.unknown(name);
        }
        if (!name.is("func")) {
            return call(name);
        }
        Token function = tokens.name();
        tokens.expect(",");
        return call(function);
    }

    private Expr call(Token name) {
        Op op = switch (name.text()) {
            case "min" -> Op.MIN;
            case "max" -> Op.MAX;
            case "floor" -> Op.FLOOR;
            case "ceil" -> Op.CEIL;
            case "round" -> Op.ROUND;
            case "pow" -> Op.POWER;
            case "mod" -> Op.MOD;
            case "log" -> Op.LOG;
            default ->
                throw name.place()
                        .unsupported(
                                "the function " + name + ": it has min, max, floor, ceil, round, pow, mod and log");
        };
        Type type = op == Op.MOD ? Type.INT : Type.REAL;
        Expr result = expression(type);
        if (op == Op.MIN || op == Op.MAX) {
            while (tokens.take(",")) {
                result = Expr.of(op, name.place(), result, expression(type));
            }
        } else if (op == Op.POWER || op == Op.MOD || op == Op.LOG) {
            tokens.expect(",");
            result = Expr.of(op, name.place(), result, expression(type));
        } else {
            result = Expr.of(op, name.place(), result);
        }
        tokens.expect(")");
        return result;
    }
}
