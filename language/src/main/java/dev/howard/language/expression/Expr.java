package dev.howard.language.expression;

import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A typed expression over numbered slots. Parts may be shared, and those without slots are worked out when it is made. */
public final class Expr {
    public static final int MAX_DEPTH = 5000;

    /** A part that is shared counts each time. */
    public static final int MAX_SIZE = 1_000_000;

    /** A part with more weight than this gets a method of its own, so that the JVM is willing to compile each. */
    static final int MAX_INLINE_WEIGHT = 120;

    public static final Expr TRUE = constant(Type.BOOL, 1);
    public static final Expr FALSE = constant(Type.BOOL, 0);
    public static final Expr ZERO = constant(Type.INT, 0);
    public static final Expr ONE = constant(Type.INT, 1);

    public final Op op;
    public final Type type;

    /** That of a constant, or the number of a slot. */
    public final double value;

    public final List<Expr> operands;
    final int size;

    /** Its size, with 1 for each part that has a method of its own. */
    final int weight;

    private final int depth;
    private final Place place;

    private Expr(Op op, Type type, double value, List<Expr> operands, Place place) {
        this.op = op;
        this.type = type;
        this.value = value;
        this.operands = operands;
        this.place = place;
        int nodes = 1;
        int inline = 1;
        int deepest = 0;
        for (Expr operand : operands) {
            nodes += operand.size;
            inline += operand.weight > MAX_INLINE_WEIGHT ? 1 : operand.weight;
            deepest = Math.max(deepest, operand.depth);
        }
        size = nodes;
        weight = inline;
        depth = deepest + 1;
        if (size > MAX_SIZE || depth > MAX_DEPTH) {
            throw tooLarge(place);
        }
    }

    public static ModelException tooLarge(Place place) {
        return place.fault("an expression may have a million parts and be " + MAX_DEPTH
                + " deep, with its formulas and functions written out; make it smaller");
    }

    public static Expr constant(Type type, double value) {
        return new Expr(Op.CONSTANT, type, value, List.of(), Place.NONE);
    }

    public static Expr slot(Type type, int number) {
        return new Expr(Op.SLOT, type, number, List.of(), Place.NONE);
    }

    /** An operation that the user wrote. {@link Op#MULTIPLY} and {@link Op#POWER} serve for whole numbers too. */
    public static Expr of(Op op, Place place, Expr... given) {
        Type type = type(op, place, given);
        Expr first = given[0];
        if (op == Op.IF && first.isConstant()) {
            Expr taken = given[first.value != 0 ? 1 : 2];
            return new Expr(taken.op, type, taken.value, taken.operands, taken.place);
        }
        if ((op == Op.AND || op == Op.OR) && (first.isConstant() || given[1].isConstant())) {
            Expr known = first.isConstant() ? first : given[1];
            return (known.value != 0) == (op == Op.OR) ? known : given[first.isConstant() ? 1 : 0];
        }
        Op exact = type != Type.INT ? op : op == Op.MULTIPLY ? Op.WHOLE_MULTIPLY : op == Op.POWER ? Op.WHOLE_POWER : op;
        Expr last = given[given.length - 1];
        if (op != Op.IF && first.isConstant() && last.isConstant()) {
            try {
                return constant(type, exact.apply(first.value, last.value));
            } catch (ArithmeticException _) {
                // That is a fault only if it is ever evaluated.
            }
        }
        return new Expr(exact, type, 0, List.of(given), place);
    }

    private static Type type(Op op, Place place, Expr[] given) {
        Expr last = given[given.length - 1];
        Type operand = switch (op) {
            case NOT, AND, OR -> Type.BOOL;
            case IF, EQUAL, UNEQUAL -> last.type == Type.BOOL ? Type.BOOL : Type.REAL;
            default -> Type.REAL;
        };
        boolean whole = true;
        for (int k = 0; k < given.length; k++) {
            boolean condition = op == Op.IF && k == 0;
            given[k].as(condition ? Type.BOOL : operand, place);
            whole &= condition || given[k].type == Type.INT;
        }
        return switch (op) {
            case NOT, AND, OR, EQUAL, UNEQUAL, LESS, AT_MOST -> Type.BOOL;
            case DIVIDE, LOG -> Type.REAL;
            case FLOOR, CEIL, ROUND, TRUNCATE, SIGN -> Type.INT;
            default -> whole ? Type.INT : operand;
        };
    }

    /** Itself, if it may stand where a type is wanted. */
    public Expr as(Type wanted, Place where) {
        if (!wanted.takes(type)) {
            throw where.fault("this needs " + wanted.description + ", but has " + type.description
                    + (wanted == Type.INT && type == Type.REAL
                            ? " of the type double; round it with floor, ceil or round"
                            : ""));
        }
        return this;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isZero() {
        return isConstant() && value == 0;
    }

    /** Its value, which must not depend on the state. */
    public double constant(Place where) {
        where.require(slots().isEmpty(), "this must be a constant, but depends on a variable");
        return evaluate(new double[0]);
    }

    public Expr and(Expr other) {
        return with(Op.AND, other);
    }

    public Expr or(Expr other) {
        return with(Op.OR, other);
    }

    public Expr not() {
        return of(Op.NOT, place, this);
    }

    /** A binary operation that the user did not write. */
    public Expr with(Op operation, Expr other) {
        return of(operation, place, this, other);
    }

    /** Its value, without bytecode. A fault has its place. */
    public double evaluate(double[] slots) {
        return switch (op) {
            case CONSTANT -> value;
            case SLOT -> slots[(int) value];
            case IF ->
                operands.get(operands.get(0).evaluate(slots) != 0 ? 1 : 2).evaluate(slots);
            case AND ->
                operands.get(0).evaluate(slots) == 0 ? 0 : operands.get(1).evaluate(slots);
            case OR ->
                operands.get(0).evaluate(slots) != 0 ? 1 : operands.get(1).evaluate(slots);
            default ->
                apply(
                        operands.get(0).evaluate(slots),
                        operands.size() == 1 ? 0 : operands.get(1).evaluate(slots));
        };
    }

    private double apply(double first, double second) {
        try {
            return op.apply(first, second);
        } catch (ArithmeticException e) {
            throw place.fault(String.valueOf(e.getMessage()));
        }
    }

    /** The numbers of those that it reads. */
    public BitSet slots() {
        BitSet found = new BitSet();
        addSlots(found);
        return found;
    }

    private void addSlots(BitSet found) {
        if (op == Op.SLOT) {
            found.set((int) value);
        }
        for (Expr operand : operands) {
            operand.addSlots(found);
        }
    }

    /** The parts that must all hold, in order. */
    public List<Expr> conjuncts() {
        List<Expr> found = new ArrayList<>();
        addConjuncts(found);
        return found;
    }

    private void addConjuncts(List<Expr> found) {
        if (op == Op.AND) {
            operands.get(0).addConjuncts(found);
            operands.get(1).addConjuncts(found);
        } else {
            found.add(this);
        }
    }
}
