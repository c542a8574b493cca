package dev.howard.language.expression;

import dev.howard.model.ModelException;
import dev.howard.sparse.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Small programs by number. They are interpreted until they are {@linkplain #compile compiled}, which a small model does not repay.
 * Once all are added, any number of threads may run them.
 */
public final class Routines {
    /** So many share a class, unless they are too large for that. */
    private static final int PER_CLASS = 200;

    private static final int MAX_SIZE_OF_CLASS = 20_000;
    private static final int MAX_WEIGHT_OF_ROUTINE = 400;
    private static final long MAX_SIZE_OF_ALL = 20_000_000;

    private final List<List<Statement>> routines = new ArrayList<>();
    private long size;

    /** By routine, or empty. */
    private Bytecode.Compiled[] compiled = {};

    /** Adds one whose result is a value, and returns its number. */
    public int add(Expr expr) {
        return add(List.of(new Statement(Statement.Kind.RETURN, expr, 0)))[0];
    }

    /** Adds as many as some statements need, and returns their numbers. They are to be run in turn. */
    public int[] add(List<Statement> statements) {
        int first = routines.size();
        int weight = MAX_WEIGHT_OF_ROUTINE;
        for (Statement statement : statements) {
            if (weight >= MAX_WEIGHT_OF_ROUTINE) {
                routines.add(new ArrayList<>());
                weight = 0;
            }
            routines.getLast().add(statement);
            weight += 2 + statement.expr().weight;
            size += statement.expr().size;
        }
        ModelException.require(
                size <= MAX_SIZE_OF_ALL, "a model's expressions may have 20 million parts in all; make it smaller");
        return Vectors.tabulateInts(routines.size() - first, k -> first + k);
    }

    /** Does nothing the second time. */
    public void compile() {
        if (compiled.length > 0) {
            return;
        }
        Bytecode.Compiled[] all = new Bytecode.Compiled[routines.size()];
        for (int from = 0, to = 0; from < all.length; from = to) {
            for (long taken = 0; to < all.length && to - from < PER_CLASS && taken < MAX_SIZE_OF_CLASS; to++) {
                for (Statement statement : routines.get(to)) {
                    taken += statement.expr().size;
                }
            }
            Arrays.fill(all, from, to, Bytecode.of(routines.subList(from, to), from));
        }
        compiled = all;
    }

    /**
     * Runs one, as {@link Statement.Kind} says.
     *
     * @throws ModelException at the place of an operation that has no result
     */
    public double run(int routine, double[] slots, double[] out, int count) {
        if (compiled.length > 0) {
            try {
                return compiled[routine].run(routine, slots, out, count);
            } catch (ArithmeticException _) {
                // The interpreter knows the place.
            }
        }
        return interpret(routines.get(routine), slots, out, count);
    }

    /** The result of one that gives a value. */
    public double value(int routine, double[] slots) {
        return run(routine, slots, slots, 0);
    }

    private static double interpret(List<Statement> statements, double[] slots, double[] out, int first) {
        int count = first;
        for (Statement statement : statements) {
            double value = statement.expr().evaluate(slots);
            if (statement.kind() == Statement.Kind.RETURN) {
                return value;
            } else if (statement.kind() == Statement.Kind.STORE) {
                out[statement.number()] = value;
            } else if (value != 0) {
                out[count++] = statement.number();
            }
        }
        return count;
    }
}
